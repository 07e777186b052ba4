package extract

import (
	"github.com/upgradecheck/kubectl-upgradecheck/internal/doc"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/text"
)

// Resource is a kind of custom resource.
type Resource struct{ Group, Kind, Resource string }

// CustomResources are the installers' resources that are worth reading from a cluster that serves them.
var CustomResources = []Resource{
	{"bootstrap.cluster.x-k8s.io", "KubeadmConfigTemplate", "kubeadmconfigtemplates"},
	{"bootstrap.cluster.x-k8s.io", "KubeadmConfig", "kubeadmconfigs"},
	{"controlplane.cluster.x-k8s.io", "KubeadmControlPlane", "kubeadmcontrolplanes"},
	{"controlplane.cluster.x-k8s.io", "KubeadmControlPlaneTemplate", "kubeadmcontrolplanetemplates"},
	{"core.gardener.cloud", "Shoot", "shoots"},
	{"karpenter.k8s.aws", "EC2NodeClass", "ec2nodeclasses"},
	{"karpenter.k8s.aws", "AWSNodeTemplate", "awsnodetemplates"},
	{"machineconfiguration.openshift.io", "MachineConfig", "machineconfigs"},
	{"machineconfiguration.openshift.io", "KubeletConfig", "kubeletconfigs"},
	{"config.openshift.io", "FeatureGate", "featuregates"},
}

func (s scope) installerObject(group string, object Object) {}

func (s scope) installerFile(root doc.Node, in *input) bool { return s.k3sFile(root) }

func isMultipart(string) bool { return false }

func (s scope) multipart(text.Text) {}

var runScript = func(text.Text) ([]Config, error) { return nil, nil }
