// Package inventory gathers all that a snapshot's objects and files configure.
package inventory

import (
	"slices"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/extract"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/hostwrite"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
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
	writers := hostwrite.Find(extracted.Objects, nodes)
	// The trace of a script that a pod runs replaces the reading of that script by itself.
	extracted.Configs = slices.DeleteFunc(extracted.Configs, func(config extract.Config) bool {
		return config.Object.Kind == "ConfigMap" && writers.Followed(firstPlace(config))
	})
	extracted.Problems = slices.DeleteFunc(extracted.Problems, func(problem extract.Problem) bool { return writers.Followed(problem.Place) })
	return &Inventory{Result: extracted, Writers: writers}
}

func firstPlace(config extract.Config) text.Place {
	for _, layer := range config.Layers {
		if len(layer.Settings) > 0 {
			return layer.Settings[0].Text.Place()
		}
	}
	return text.Place{}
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
