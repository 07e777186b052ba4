package checks

import (
	"fmt"
	"slices"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/release"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

// settingsEvidence is every place where a component's settings can be seen.
var settingsEvidence = []snapshot.Evidence{
	snapshot.Nodes, snapshot.KubeletConfig, snapshot.KubeletFlags, snapshot.ConfigMaps,
	snapshot.Workloads, snapshot.ControlPlane, snapshot.CustomResources,
}

var featureGatesCheck = check{
	id:      featureGatesID,
	summary: "Feature gates that the target locks or does not know",
	doc: "A component does not start with a gate that is locked to the other value, or with one that it does not know: " +
		"removed, misspelt or not there yet. Either is a blocker. A gate that is locked to the value it has, or that breaks " +
		"in the release after the target, is a warning; one that breaks later is info. A name that no upstream release has, " +
		"on a component that runs with it now, is the distribution's own and blocks nothing.",
	remedy: "Delete the gate where the finding says that it is set; `kubectl upgradecheck fix` prints the edit. " +
		"If the gate was not at its default, test the default's behaviour first.",
	needs: always(settingsEvidence...),
	run: func(p *pass) []Finding {
		return append(p.settingFindingsOf(featureGatesID), p.assumedTables(release.Gates)...)
	},
}

// assumedTables warns where the catalog only copies the target's facts from the release before.
func (p *pass) assumedTables(tables ...release.Table) []Finding {
	var assumed []string
	for _, table := range p.catalog.Entry(p.target.Minor).Assumed {
		if slices.Contains(tables, table) {
			assumed = append(assumed, string(table))
		}
	}
	if assumed == nil {
		return nil
	}
	return []Finding{{
		Severity: Warning, Subject: "catalog",
		Message: fmt.Sprintf("the evidence cannot decide: the catalog assumes that %s removes nothing from %s", p.target.Minor, listOf(assumed)),
		Fix:     "read the release notes, or use a catalog made from the release's binaries",
	}}
}
