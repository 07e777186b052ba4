package fix

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
	"github.com/upgradecheck/kubectl-upgradecheck/test/harness"
)

// randomNode is a kubelet's config file and flags, in a random spelling.
func randomNode(random *rand.Rand, gates, flags []string) (config, env string) {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	some := func(names []string, spell func(string) string) []string {
		var spelt []string
		for _, i := range random.Perm(len(names))[:1+random.IntN(min(len(names), 4))] {
			spelt = append(spelt, spell(names[i]))
		}
		return spelt
	}
	switch random.IntN(3) {
	case 0:
		config = header + "featureGates:\n" + strings.Join(some(gates, func(name string) string {
			return "  " + name + ": " + pick("true", "false", "False", "no", "on", "") + pick("", " # why", "\n  # next", "\n") + "\n"
		}), "") + pick("", "maxPods: 50\n")
	case 1:
		config = header + "featureGates: {" + strings.Join(some(gates, func(name string) string {
			return pick(name, "'"+name+"'") + ": " + pick("true", "false")
		}), pick(", ", ",\n  ")) + "}\n"
	default:
		config = `{"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration", "featureGates": {` + pick("", "\n") +
			strings.Join(some(gates, func(name string) string { return `"` + name + `":` + pick("true", " false") }), pick(",", ",\n\t")) + pick("", "\n") + "}}\n"
	}
	words := some(flags, func(flag string) string { return strings.Replace(flag, "=", pick("=", " "), 1) })
	for range random.IntN(3) {
		list := strings.Join(some(gates, func(name string) string { return name + "=" + pick("true", "false", "0", "T") }), ",")
		words = slices.Insert(words, random.IntN(len(words)+1), pick("--feature-gates=", "--feature_gates ")+list)
	}
	env = `KUBELET_EXTRA_ARGS="` + strings.Join(words, pick(" ", "  ", " \\\n  ")) + "\"\n"
	return strings.ReplaceAll(config, "\n", pick("\n", "\r\n")), env
}

func TestTheRealKubeletAcceptsWhatWasFixed(t *testing.T) {
	for _, release := range []struct {
		current, target string
		gates, flags    []string
	}{
		{"1.24", "1.25", []string{"CSIMigration", "CSIMigrationAWS", "TTLAfterFinished", "IPv6DualStack", "NodeSwap", "MemoryQoS", "EphemeralContainers"},
			[]string{"--max-pods=50", "--network-plugin=cni", "--cni-conf-dir=/etc/cni/net.d", "--node-labels=a=b,c=d"}},
		{"1.32", "1.33", []string{"AppArmor", "SidecarContainers", "KubeProxyDrainingTerminatingNodes", "NodeSwap", "MemoryQoS", "CPUManager"},
			[]string{"--max-pods=50", "--iptables-drop-bit=15", "--node-labels=a=b"}},
	} {
		t.Run(release.target, func(t *testing.T) {
			t.Parallel()
			harness.Binary(t, release.target, "kubelet")
			options := Options{Checks: checks.Options{CurrentVersion: release.current, TargetVersion: release.target}}
			random, refusedBefore := rand.New(rand.NewPCG(9, 9)), 0
			const rounds, asked = 200, 12
			for round := range rounds {
				config, env := randomNode(random, release.gates, release.flags)
				snap := &snapshot.Snapshot{Files: []snapshot.File{{Path: "config.yaml", Content: config}, {Path: "kubelet.env", Content: env}}}
				ask := func() harness.Verdict {
					flags := strings.NewReplacer("KUBELET_EXTRA_ARGS=", "", `"`, "", "\\\n", "").Replace(snap.Files[1].Content)
					return harness.Ask(t, release.target, "kubelet", harness.Question{Config: snap.Files[0].Content, Flags: strings.Fields(flags)})
				}
				if round < 3 && !ask().Accepted {
					refusedBefore++
				}
				plan := planFor(t, snap, options)
				for _, change := range plan.Changes {
					snap.Files[slices.IndexFunc(snap.Files, func(f snapshot.File) bool { return f.Path == change.File })].Content = change.After
				}
				if again := planFor(t, snap, options); len(again.Changes)+len(again.Manual) > 0 {
					t.Fatalf("a second fix finds %+v\nin %q\nfrom %q and %q", again, snap.Files[0].Content+snap.Files[1].Content, config, env)
				}
				if round >= asked {
					continue
				}
				if verdict := ask(); !verdict.Accepted {
					t.Fatalf("the kubelet says %s\nof %+v\nfrom %q and %q", verdict.Message, snap.Files, config, env)
				}
			}
			if refusedBefore == 0 {
				t.Error("the kubelet refused no configuration before it was fixed")
			}
		})
	}
}
