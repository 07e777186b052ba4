package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

// tuner adds a DaemonSet for the pool "db" that has the host at /host and the ConfigMap "stored" at /in.
func (e *evidence) tuner(name, script string) *evidence {
	return e.object(fmt.Sprintf(`
apiVersion: apps/v1
kind: DaemonSet
metadata: {namespace: kube-system, name: %s}
spec:
  template:
    spec:
      nodeSelector: {pool: db}
      volumes: [{name: host, hostPath: {path: /}}, {name: in, configMap: {name: stored}}]
      containers:
      - command: [sh, -c, %q]
        env: [{name: C, value: /host/var/lib/kubelet/config.yaml}]
        volumeMounts: [{name: host, mountPath: /host}, {name: in, mountPath: /in}]`, name, script))
}

func tunedCluster(stored, script string, edits ...nodeEdit) *evidence {
	return clusterAt("1.23").to("1.24").node("db-1", append(edits, labelled("pool", "db"))...).node("web-1", configz("maxPods: 7")).
		configMap("stored", "copy", stored).tuner("tuner", script)
}

func TestWriterFindings(t *testing.T) {
	const (
		valid   = kubeletHeader + "maxPods: 50\n"
		stale   = kubeletHeader + "featureGates:\n  CSIMigrationOpenStack: false\n"
		warning = "warning DaemonSet/kube-system/tuner @ db-1"
		info    = "info DaemonSet/kube-system/tuner @ db-1"
		blocker = "blocker CSIMigrationOpenStack @1.24 db-1"
	)
	expect(t, []string{"node-config-writers", "feature-gates"}, []situation{
		{"a valid copy", tunedCluster(valid, "cp /in/copy $C"), findings(warning), "change only the settings that you need"},
		{"a stale copy", tunedCluster(stale, "cp /in/copy $C"), findings(blocker, warning), "line 4 of key copy"},
		{"a stale copy that is cleaned on its way", tunedCluster(stale, "cp /in/copy $C; sed -i /OpenStack/d $C"), findings(warning), ""},
		{"a template", tunedCluster(kubeletHeader+"featureGates: {GATE: VALUE}", "sed 's/GATE/RotateKubeletServerCertificate/; s/VALUE/true/' /in/copy >$C"), findings(warning), ""},
		{"an edit", tunedCluster("", "echo 'maxPods: 50' >>$C"), findings(info), "edits /var/lib/kubelet/config.yaml in place"},
		{"a bad edit", tunedCluster("", "yq -i .featureGates.CSIMigrationOpenStack=false $C"), findings(blocker, info), ""},
		{"a drop-in", tunedCluster(valid, "cp /in/copy /host/etc/kubernetes/kubelet.conf.d/9.conf"), findings(info), "adds the drop-in"},
		{"a download", tunedCluster("", "wget -O $C https://example.test/c"), findings(warning), "cannot be known: it comes from a download"},
		{"no sign", tunedCluster("", "agent").tuner("other", "agent"), findings("info possible-writers @"), "2 workloads could write"},
		{"a stored script whose switch is off", tunedCluster("#!/bin/sh\n[ \"$ON\" ] && echo KUBELET_ARGS=--feature-gates=CSIMigrationOpenStack=false >/etc/default/kubelet",
			"chroot /host sh </in/copy"), findings("info possible-writers @"), ""},
	})
}

func TestOneScriptsFilesShareTheirGates(t *testing.T) {
	const (
		period    = "echo 'cpuCFSQuotaPeriod: 50ms' >>$C; "
		bootstrap = "echo 'serverTLSBootstrap: true' >>$C; "
		gate      = "echo '  CustomCPUCFSQuotaPeriod: true' >>"
	)
	onFlag := func(gates string) string {
		return "echo KUBELET_EXTRA_ARGS=--feature-gates=" + gates + " >/host/etc/default/kubelet"
	}
	pod := func(script string) *evidence { return tunedCluster("", script).to("1.24") }
	onHost := func(script string) *evidence {
		return filesFor("1.24").file("setup.sh", "C=/var/lib/kubelet/config.yaml\n"+strings.ReplaceAll(script, "/host", ""))
	}
	needsGate := findings("blocker cpuCFSQuotaPeriod @1.20 db-1")
	expect(t, []string{"startup-rules"}, []situation{
		{"a field alone", pod(period), needsGate, "off by default"},
		{"its gate on a flag", pod(period + onFlag("CustomCPUCFSQuotaPeriod=true")), nil, ""},
		{"its gate in a drop-in", pod(period + gate + "/host/etc/kubernetes/kubelet.conf.d/9.conf"), nil, ""},
		{"its gate in another distribution's config", pod(period + gate + "/host/home/kubernetes/kubelet-config.yaml"), needsGate, ""},
		{"its gate in only one way of the same file", pod(period + "if x; then " + gate + "$C; fi"), needsGate, ""},
		{"its gate on another component", pod(period + "echo '  - --feature-gates=CustomCPUCFSQuotaPeriod=true' >>/host/etc/kubernetes/manifests/kube-scheduler.yaml"), needsGate, ""},
		{"a gate that a flag turns off", pod(bootstrap + onFlag("RotateKubeletServerCertificate=false")),
			findings("blocker serverTLSBootstrap @1.24 db-1"), "other settings turn off"},
		{"a script on the host", onHost(period + onFlag("CustomCPUCFSQuotaPeriod=true")), nil, ""},
		{"and without the gate", onHost(period), findings("blocker cpuCFSQuotaPeriod @1.20"), ""},
	})
}

func TestCopyIsComparedWithTheWritersNodes(t *testing.T) {
	running := configz(`{maxPods: 110, podPidsLimit: 4096, syncFrequency: 1m0s, eventBurst: 10, cpuManagerReconcilePeriod: 10s, featureGates: {NodeSwap: true}}`)
	for name, e := range map[string]struct {
		evidence *evidence
		want     []string
	}{
		"a config": {tunedCluster(kubeletHeader+"maxPods: 50\nsyncFrequency: 60s\ncpuManagerReconcilePeriod: 0s\nrunOnce: false\n", "cp /in/copy $C", running), []string{
			"NodeSwap: not set in the copy, true on the running kubelet",
			"maxPods: 50 in the copy, 110 on the running kubelet",
			"podPidsLimit: not set in the copy, 4096 on the running kubelet",
		}},
		"flags": {tunedCluster("KUBELET_ARGS=--v=2 --max-pods=50", "cp /in/copy /host/etc/default/kubelet", args("--v=2", "--max-pods=60")), []string{
			"--max-pods: 50 in the copy, 60 on the running kubelet",
		}},
		"a kubelet that was not read": {tunedCluster(kubeletHeader+"maxPods: 50\n", "cp /in/copy $C", unread), nil},
	} {
		got := e.evidence.run(t, "node-config-writers").Findings[0].Details
		if diff := cmp.Diff(strings.Join(e.want, "\n"), strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestWritersListAndCoverage(t *testing.T) {
	report := tunedCluster("", "cp /dist/c $C").tuner("editor", "echo --v=2 >>/host/etc/default/kubelet").tuner("broken", "if").run(t, "node-config-writers")
	want := []checks.Writer{
		{Kind: "DaemonSet", Namespace: "kube-system", Name: "editor", HostPaths: []string{"/etc/default/kubelet"}, Confidence: "certain"},
		{Kind: "DaemonSet", Namespace: "kube-system", Name: "tuner", HostPaths: []string{"/var/lib/kubelet/config.yaml"}, Confidence: "likely"},
	}
	if diff := cmp.Diff(want, report.Writers); diff != "" {
		t.Error(diff)
	}
	gap := report.Coverage[len(report.Coverage)-1]
	if report.Verdict != checks.Incomplete || gap.Evidence != snapshot.Scripts || !strings.Contains(gap.Reason, "DaemonSet kube-system/broken") {
		t.Errorf("a script that does not parse gives %s with %+v", report.Verdict, gap)
	}
}
