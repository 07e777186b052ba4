package extract

import (
	"github.com/upgradecheck/kubectl-upgradecheck/internal/doc"
)

// apiModel reads aks-engine's apimodel.json.
func (s scope) apiModel(root doc.Node) bool {
	properties := root.Get("properties")
	orchestrator, masters := properties.Get("orchestratorProfile"), properties.Get("masterProfile")
	if orchestrator.Kind() != doc.Map && !masters.Get("count").Scalar() || orchestrator.Get("$ref").Exists() {
		return false
	}
	cluster := orchestrator.Get("kubernetesConfig")
	for _, section := range controlPlaneSections {
		s.add(section.component, extraArgs(section.component, cluster.Get(section.key+"Config")))
	}
	kubelet := func(holder doc.Node) []Config {
		return s.apart(func(s scope) { s.add(Kubelet, extraArgs(Kubelet, holder.Get("kubeletConfig"))) })
	}
	var pools [][]Config
	for _, pool := range append([]doc.Node{masters}, properties.Get("agentPoolProfiles").Items()...) {
		pools = append(pools, kubelet(pool.Get("kubernetesConfig")))
		s.declare(OSImage, pool.Get("distro"))
	}
	s.pools(kubelet(cluster), pools)
	s.declare(ControlPlaneMembers, masters.Get("count"))
	if version := orchestrator.Get("orchestratorVersion"); version.Exists() {
		s.declare(KubernetesVersion, version)
	} else {
		s.declare(KubernetesVersion, orchestrator.Get("orchestratorRelease"))
	}
	return true
}
