package checks

import "github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"

var removedAPIsCheck = check{
	id:    "removed-apis",
	needs: always(snapshot.Nodes),
	run:   func(*pass) []Finding { return nil },
}
