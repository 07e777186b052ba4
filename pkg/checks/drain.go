package checks

import "github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"

var drainCheck = check{
	id:    "drain",
	needs: always(snapshot.Nodes),
	run:   func(*pass) []Finding { return nil },
}
