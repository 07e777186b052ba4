// Package inventory gathers all that a snapshot's objects and files configure.
package inventory

import (
	"github.com/upgradecheck/kubectl-upgradecheck/internal/extract"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/hostwrite"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

// Inventory is the stored configurations, and the workloads that write more to hosts.
type Inventory struct {
	extract.Result
	Writers hostwrite.Result
}

// Build reads a snapshot.
func Build(snap *snapshot.Snapshot) *Inventory {
	var nodes []snapshot.Node
	if snap.Cluster != nil {
		nodes = snap.Cluster.Nodes
	}
	extracted := extract.All(snap)
	return &Inventory{Result: extracted, Writers: hostwrite.Find(extracted.Objects, nodes)}
}

// AllConfigs lists the stored configurations, then those that workloads write.
func (inv *Inventory) AllConfigs() []extract.Config {
	configs := append([]extract.Config{}, inv.Configs...)
	for _, writer := range inv.Writers.Writers {
		for _, write := range writer.Writes {
			configs = append(configs, write.Configs...)
		}
	}
	return configs
}
