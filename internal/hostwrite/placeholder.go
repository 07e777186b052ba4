// Package hostwrite finds which workload writes what to which host path.
package hostwrite

import (
	"github.com/upgradecheck/kubectl-upgradecheck/internal/extract"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

type Result struct {
	Writers  []Writer
	Problems []extract.Problem
}

type Writer struct {
	Workload text.Object
	Place    text.Place
	Nodes    []string
	Writes   []Write
}

type Write struct {
	HostPath string
	Configs  []extract.Config
	Steps    []text.Place
}

func Find([]extract.Object, []snapshot.Node) Result { return Result{} }
