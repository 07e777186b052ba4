package extract

import (
	"slices"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/doc"
)

// talos reads a machine config, a patch to one, or talhelper's list of patches.
func (s scope) talos(root doc.Node) bool {
	if root.Get("talosVersion").Exists() && root.Get("nodes").Exists() {
		s.talhelper(root)
		return true
	}
	machine, cluster := root.Get("machine"), root.Get("cluster")
	if machine.Kind() != doc.Map && cluster.Kind() != doc.Map {
		return false
	}
	kubelet := machine.Get("kubelet")
	s.add(Kubelet, withoutHeader(configLayer(Kubelet, kubelet.Get("extraConfig"))), extraArgs(Kubelet, kubelet.Get("extraArgs")))
	for _, section := range controlPlaneSections {
		s.add(section.component, extraArgs(section.component, cluster.Get(section.key, "extraArgs")))
	}
	if !cluster.Get("proxy", "disabled").True() {
		s.add(Proxy, extraArgs(Proxy, cluster.Get("proxy", "extraArgs")))
	}
	if scheduler := cluster.Get("scheduler", "config"); scheduler.Exists() {
		s.addConfig(Config{Component: Scheduler, Layers: []Layer{configLayer(Scheduler, scheduler)}, Fragment: true})
	}
	passesArgs := func(section doc.Entry) bool {
		return section.Value.Get("extraArgs").Kind() != doc.Missing || section.Value.Get("extraConfig").Kind() != doc.Missing
	}
	return slices.ContainsFunc(append(machine.Entries(), cluster.Entries()...), passesArgs) || cluster.Get("scheduler", "config").Exists() ||
		root.Get("version").String() == "v1alpha1" && machine.Exists()
}

func (s scope) talhelper(root doc.Node) {
	s.declare(KubernetesVersion, root.Get("kubernetesVersion"))
	for _, holder := range append([]doc.Node{root, root.Get("controlPlane"), root.Get("worker")}, root.Get("nodes").Items()...) {
		for _, patch := range texts(holder.Get("patches")) {
			s.embedded(patch, "")
		}
	}
}
