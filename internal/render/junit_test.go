package render

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
)

// junitOutcomes reads the output back as "suite: outcome" and what its tests say, and checks the counts.
func junitOutcomes(t *testing.T, report checks.Report, options Options) (map[string]string, junitCounts) {
	t.Helper()
	var suites junitSuites
	if err := xml.Unmarshal([]byte(written(t, "junit", report, options)), &suites); err != nil {
		t.Fatal(err)
	}
	outcomes, names := map[string]string{}, map[string]bool{}
	var counts junitCounts
	for _, suite := range suites.Suites {
		for _, test := range suite.Cases {
			counts.count(test)
			key, said := suite.Name+": passed", test.Output
			for name, outcome := range map[string]*junitOutcome{"failed": test.Failure, "error": test.Error, "skipped": test.Skipped} {
				if outcome != nil {
					key, said = suite.Name+": "+name, said+outcome.Message+outcome.Text
				}
			}
			if names[test.Class+test.Name] {
				t.Errorf("two tests are named %s", test.Name)
			}
			names[test.Class+test.Name] = true
			outcomes[key] += test.Name + "\n" + said
		}
	}
	if counts != suites.junitCounts {
		t.Errorf("the totals are %+v, but the tests add up to %+v", suites.junitCounts, counts)
	}
	return outcomes, counts
}

func TestJUnit(t *testing.T) {
	report := incidentReport(t)
	outcomes, counts := junitOutcomes(t, report, Options{})
	for outcome, want := range map[string]string{
		"feature-gates: failed":       "Where: ConfigMap kube-system/node-tuning-files, key kubelet.conf, line 13",
		"feature-gates: skipped":      "waived: the pool is replaced first",
		"flags: failed":               "blocker: --network-plugin",
		"node-config-writers: passed": "warning: DaemonSet/kube-system/node-tuning",
		"drain: skipped":              "not chosen",
		"coverage: error":             "Remedy: grant list on events",
		"coverage: passed":            "configmaps",
	} {
		if !strings.Contains(outcomes[outcome], want) {
			t.Errorf("%s does not say %q: %q", outcome, want, outcomes[outcome])
		}
	}
	if counts.Failures != report.Count(checks.Blocker) || counts.Errors != 1 {
		t.Errorf("got %+v, want a failure for each blocker and one error", counts)
	}
	if _, strict := junitOutcomes(t, report, Options{FailOnWarning: true}); strict.Failures != counts.Failures+report.Count(checks.Warning) {
		t.Errorf("got %+v, want warnings to fail too", strict)
	}
	if _, counts := junitOutcomes(t, cleanReport(), Options{}); counts != (junitCounts{Tests: len(checks.All())}) {
		t.Errorf("a clean report has %+v, want one passing test for each check", counts)
	}
}

func TestJUnitKeepsHostileTextAsText(t *testing.T) {
	report := hostileReport()
	report.Notes = nil
	if outcomes, _ := junitOutcomes(t, report, Options{}); !strings.Contains(outcomes["flags: failed"], "Fix: "+Plain(hostile)+"\n") {
		t.Errorf("the text did not come back as it went in: %q", outcomes["flags: failed"])
	}
}
