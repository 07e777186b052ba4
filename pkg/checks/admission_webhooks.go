package checks

import "github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"

var admissionWebhooksCheck = check{
	id:    "admission-webhooks",
	needs: always(snapshot.Nodes),
	run:   func(*pass) []Finding { return nil },
}
