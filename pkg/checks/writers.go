package checks

import "github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"

var writersCheck = check{
	id:    "node-config-writers",
	needs: always(snapshot.Nodes),
	run:   func(*pass) []Finding { return nil },
}

func listWriters(*pass) []Writer { return []Writer{} }
