package harness

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/client-go/util/keyutil"
)

// Question is a configuration to put to a component.
type Question struct {
	// Config is the text of the file for --config: kubelet, kube-scheduler and kube-proxy have one.
	Config string
	Flags  []string
	// DropIns are the kubelet's files for --config-dir, by name. Their names must end in .conf.
	DropIns map[string]string
	// Files are other files that Flags name, by relative path.
	Files map[string]string
}

// Verdict is a component's answer. Accepted covers the validation of flags, gates and configuration,
// not what a component checks once it runs: cgroups, swap, the runtime, cloud providers, the files that
// kube-apiserver's flags name, or the names of scheduler plugins.
type Verdict struct {
	Accepted bool
	// Message is the component's error, on one line. It is empty if Accepted.
	Message string
	// Output is all that the component printed, warnings included.
	Output string
}

// An oracle stops a component with an error of our making, the sentinel, which comes after validation
// and before the component dials or changes anything. Reaching it means that the rest was accepted.
type oracle struct {
	defaults []string // what the component cannot do without; the question may override them
	guards   []string // cause the sentinel; the question may not override them
	sentinel string
}

const sentinelFile = "oracle-sentinel"

var missingCertificate = []string{"--tls-cert-file=" + sentinelFile, "--tls-private-key-file=" + sentinelFile, "--cert-dir=pki"}

var oracles = map[string]oracle{
	"kubelet": {
		defaults: []string{"--container-runtime-endpoint=unix:///absent.sock"},
		guards: []string{"--root-dir=root", "--cert-dir=pki", "--kubeconfig=absent", "--bootstrap-kubeconfig=",
			"--client-ca-file=", "--lock-file=", "--exit-on-lock-contention=true"},
		sentinel: "cannot exit on lock file contention: no lock file specified",
	},
	"kube-apiserver": {
		defaults: []string{"--etcd-servers=unix://absent:0", "--advertise-address=" + hostAddress, "--service-cluster-ip-range=" + serviceCIDR,
			"--service-account-issuer=https://cluster.invalid", "--service-account-key-file=sa.key", "--service-account-signing-key-file=sa.key"},
		guards:   missingCertificate,
		sentinel: sentinelFile + ": no such file",
	},
	"kube-controller-manager": {
		guards:   []string{"--kubeconfig=" + sentinelFile, "--cert-dir=pki"},
		sentinel: sentinelFile + ": no such file",
	},
	"kube-scheduler": {
		defaults: []string{"--master=https://127.0.0.1:1"},
		guards:   missingCertificate,
		sentinel: sentinelFile + ": no such file",
	},
	"kube-proxy": {
		guards:   []string{"--write-config-to=" + sentinelFile + "/config"},
		sentinel: sentinelFile + "/config: no such file",
	},
}

var signingKey = sync.OnceValues(keyutil.MakeEllipticPrivateKeyPEM)

// Ask gets the verdict of a real kubelet, kube-apiserver, kube-controller-manager, kube-scheduler or
// kube-proxy, isolated as in [RunIsolated]. It fails the test rather than guess.
func Ask(t testing.TB, release, component string, q Question) Verdict {
	t.Helper()
	verdict, err := AskBinary(Binary(t, release, component), component, q)
	must(t, err)
	return verdict
}

// AskBinary is Ask for a binary's path, and may be called from any goroutine.
func AskBinary(binary, component string, q Question) (Verdict, error) {
	o, ok := oracles[component]
	if !ok {
		return Verdict{}, fmt.Errorf("no oracle for %q", component)
	}
	key, err := signingKey()
	if err != nil {
		return Verdict{}, err
	}
	files := map[string]string{"sa.key": string(key)}
	maps.Copy(files, q.Files)
	var paths []string
	if q.Config != "" {
		files["config.yaml"] = q.Config
		paths = append(paths, "--config=config.yaml")
	}
	for name, text := range q.DropIns {
		files["config.d/"+name] = text
	}
	if len(q.DropIns) > 0 {
		paths = append(paths, "--config-dir=config.d")
	}
	// The guards come twice, since a last flag that lacks its value swallows the next argument.
	result, err := runIsolated(binary, files, slices.Concat(o.defaults, paths, q.Flags, o.guards, o.guards))
	if err != nil {
		return Verdict{}, err
	}
	output := result.Stdout + result.Stderr
	if strings.Contains(output, o.sentinel) {
		return Verdict{Accepted: true, Output: output}, nil
	}
	if result.ExitCode == 0 {
		return Verdict{}, fmt.Errorf("%s gave no verdict: %s", component, result)
	}
	return Verdict{Message: refusal(output), Output: output}, nil
}

var (
	errorLine  = regexp.MustCompile(`^([EF]\d{4} |[Ee]rror: |panic: |\{.*"err":)`)
	klogHeader = regexp.MustCompile(`^[IWEF]\d{4} [\d:.]+\s+\d+ \S+\] `)
)

// refusal is the last error in a component's output, with its indented continuation, or else the last line.
func refusal(output string) string {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	for i, line := range slices.Backward(lines) {
		if !errorLine.MatchString(line) {
			continue
		}
		message := klogHeader.ReplaceAllString(line, "")
		for _, next := range lines[i+1:] {
			if !strings.HasPrefix(next, " ") && !strings.HasPrefix(next, "\t") {
				break
			}
			message += " " + strings.TrimSpace(next)
		}
		return message
	}
	return lines[len(lines)-1]
}
