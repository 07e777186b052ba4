package checks_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

var today = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)

const (
	kubeletHeader = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
	kubeadmConfig = "--config=/var/lib/kubelet/config.yaml"
)

// evidence builds a snapshot.
type evidence struct {
	snapshot.Snapshot
	options checks.Options
}

// clusterAt is an empty cluster of which everything was read.
func clusterAt(version string) *evidence {
	// removed-apis wants word of each API that goes, and has tests of its own.
	e := &evidence{options: checks.Options{SkipChecks: []string{"removed-apis"}}}
	e.Cluster = &snapshot.Cluster{Version: "v" + version + ".3", TakenAt: today}
	kinds, _, _ := checks.Needs("1.18", checks.Options{TargetVersion: "1.37"})
	for _, kind := range kinds {
		e.Coverage = append(e.Coverage, snapshot.Coverage{Evidence: kind, Status: snapshot.Read})
	}
	return e
}

func filesFor(target string) *evidence { return (&evidence{}).to(target) }

func (e *evidence) to(target string) *evidence {
	e.options.TargetVersion = target
	return e
}

func (e *evidence) from(current string) *evidence {
	e.options.CurrentVersion = current
	return e
}

func (e *evidence) configured(config checks.Config) *evidence {
	e.options.Config = config
	return e
}

func (e *evidence) file(path, content string) *evidence {
	e.Files = append(e.Files, snapshot.File{Path: path, Content: content})
	return e
}

func (e *evidence) coverage(entry snapshot.Coverage) *evidence {
	e.Coverage = append(slices.DeleteFunc(e.Coverage, func(c snapshot.Coverage) bool { return c.Evidence == entry.Evidence }), entry)
	return e
}

type nodeEdit func(*snapshot.Node)

func (e *evidence) node(name string, edits ...nodeEdit) *evidence {
	node := snapshot.Node{
		Name: name, Ready: true, KubeletVersion: e.Cluster.Version, Labels: map[string]string{}, Annotations: map[string]string{},
		OSImage: "Ubuntu 24.04.1 LTS", KernelVersion: "6.8.0", ContainerRuntime: "containerd://1.7.20", CgroupVersion: 2,
		Config: "{}", CommandLine: []string{"/usr/bin/kubelet", "--container-runtime-endpoint=unix:///run/cri.sock"},
	}
	for _, edit := range edits {
		edit(&node)
	}
	e.Cluster.Nodes = append(e.Cluster.Nodes, node)
	return e
}

func configz(config string) nodeEdit {
	asJSON, err := yaml.YAMLToJSON([]byte(config))
	if err != nil {
		panic(err)
	}
	return func(n *snapshot.Node) { n.Config = string(asJSON) }
}

func args(words ...string) nodeEdit {
	return func(n *snapshot.Node) { n.CommandLine = append(n.CommandLine, words...) }
}

func kubeletAt(version string) nodeEdit { return func(n *snapshot.Node) { n.KubeletVersion = version } }
func runtime(name string) nodeEdit      { return func(n *snapshot.Node) { n.ContainerRuntime = name } }
func labelled(key, value string) nodeEdit {
	return func(n *snapshot.Node) { n.Labels[key] = value }
}

func notReady(n *snapshot.Node)     { n.Ready = false }
func unread(n *snapshot.Node)       { n.Config, n.CommandLine, n.CgroupVersion = "", nil, 0 }
func cgroupV1(n *snapshot.Node)     { n.CgroupVersion = 1 }
func controlPlane(n *snapshot.Node) { n.Labels["node-role.kubernetes.io/control-plane"] = "" }

func (e *evidence) object(manifest string) *evidence {
	var object map[string]any
	if err := yaml.Unmarshal([]byte(manifest), &object); err != nil {
		panic(err)
	}
	e.Objects = append(e.Objects, object)
	return e
}

func (e *evidence) configMap(name, key, content string) *evidence {
	return e.object(fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: kube-system, name: %s}, data: {%s: %q}}", name, key, content))
}

// kubeadm adds kubeadm's two ConfigMaps, each with some more lines.
func (e *evidence) kubeadm(cluster, kubelet string) *evidence {
	api := "v1beta3"
	if e.Cluster.Version < "v1.22" {
		api = "v1beta2"
	}
	return e.configMap("kubeadm-config", "ClusterConfiguration", "apiVersion: kubeadm.k8s.io/"+api+"\nkind: ClusterConfiguration\n"+cluster).
		configMap("kubelet-config", "kubelet", kubeletHeader+kubelet)
}

// staticPod adds a mirror pod. The program may carry a tag, which is the cluster's version otherwise.
func (e *evidence) staticPod(node, program string, flags ...string) *evidence {
	name, tag, _ := strings.Cut(program, ":")
	command, _ := json.Marshal(append([]string{name}, flags...))
	return e.object(fmt.Sprintf(`
apiVersion: v1
kind: Pod
metadata: {namespace: kube-system, name: %[1]s-%[2]s, annotations: {kubernetes.io/config.mirror: x}}
spec: {nodeName: %[2]s, containers: [{name: %[1]s, image: "registry.k8s.io/%[1]s:%[3]s", command: %[4]s}]}`, name, node, cmp.Or(tag, e.Cluster.Version), command))
}

func (e *evidence) kubeProxy(tag string, flags ...string) *evidence {
	command, _ := json.Marshal(append([]string{"kube-proxy"}, flags...))
	return e.object(fmt.Sprintf(`
apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: kube-system, name: kube-proxy}
spec: {template: {spec: {containers: [{name: p, image: "registry.k8s.io/kube-proxy:%s", command: %s}]}}}`, tag, command))
}

func (e *evidence) event(node, reason, message string, age time.Duration) *evidence {
	e.Cluster.Events = append(e.Cluster.Events, snapshot.Event{Node: node, Reason: reason, Message: message, LastSeen: today.Add(-age)})
	return e
}

func (e *evidence) run(t *testing.T, only ...string) checks.Report {
	t.Helper()
	e.options.Checks, e.options.Now = only, today
	report, err := checks.Run(&e.Snapshot, e.options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// situation is some evidence, and all that the chosen checks must make of it.
type situation struct {
	name     string
	evidence *evidence
	// want has "severity subject @breaksAt nodes" for each finding. Default flips are left out.
	want []string
	// says must be in some finding's message, fix or details.
	says string
}

func expect(t *testing.T, only []string, situations []situation) {
	t.Helper()
	for _, s := range situations {
		t.Run(s.name, func(t *testing.T) {
			var got, texts []string
			for _, f := range s.evidence.run(t, only...).Findings {
				if !strings.Contains(f.Message, "its default changes") {
					got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s @%s %s", f.Severity, f.Subject, f.BreaksAt, strings.Join(f.Nodes, ","))))
					texts = append(texts, f.Message+" | "+f.Fix+" | "+strings.Join(f.Details, " | "))
				}
			}
			if all := strings.Join(texts, "\n"); !slices.Equal(got, s.want) || !strings.Contains(all, s.says) {
				t.Errorf("got  %q\nwant %q saying %q\n%s", got, s.want, s.says, all)
			}
		})
	}
}

func findings(want ...string) []string { return want }
