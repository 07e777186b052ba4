package extract

import (
	"github.com/upgradecheck/kubectl-upgradecheck/internal/doc"
)

const machineConfigGroup = "machineconfiguration.openshift.io"

func (s scope) openShift(kind string, spec doc.Node) {
	switch kind {
	case "MachineConfig":
		if s.standing == Kept {
			s.ignition(spec.Get("config"))
		}
	case "KubeletConfig":
		// The operator refuses featureGates here, so they never reach a kubelet.
		layer := withoutGates(withoutHeader(configLayer(Kubelet, spec.Get("kubeletConfig"))))
		s.addConfig(Config{Component: Kubelet, Layers: []Layer{layer}, Fragment: true})
	case "FeatureGate":
		if spec.Get("featureSet").String() != "CustomNoUpgrade" {
			return
		}
		layer := Layer{Form: CommandLine}
		for _, list := range []struct{ key, value string }{{"enabled", "true"}, {"disabled", "false"}} {
			for _, name := range texts(spec.Get("customNoUpgrade", list.key)) {
				layer.Settings = append(layer.Settings, flagGate(markUnknown(name), list.value))
			}
		}
		for _, component := range []string{Kubelet, APIServer, ControllerManager, Scheduler} {
			s.add(component, layer)
		}
	}
}
