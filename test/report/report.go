// Package report runs an audit for a test, and holds its report against what is expected.
package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/test/harness"
)

// Audit is the plugin's JSON report, with its exit code.
type Audit struct {
	checks.Report
	ExitCode int
}

// Of runs `kubectl upgradecheck -o json` as a user.
func Of(t testing.TB, u *harness.User, args ...string) Audit {
	t.Helper()
	result := u.Kubectl(t, append([]string{"upgradecheck", "-o", "json"}, args...)...)
	audit := Audit{ExitCode: result.ExitCode}
	if err := json.Unmarshal([]byte(result.Stdout), &audit.Report); err != nil {
		t.Fatalf("no report: %v\n%s", err, result)
	}
	return audit
}

// Expect fails the test unless the audit has this exit code and exactly these blockers and
// warnings, in order, each as "severity check subject". It returns them.
func (a Audit) Expect(t testing.TB, exitCode int, want ...string) []checks.Finding {
	t.Helper()
	found := slices.DeleteFunc(slices.Clone(a.Findings), func(f checks.Finding) bool { return f.Severity == checks.Info })
	var got []string
	for _, f := range found {
		got = append(got, fmt.Sprintf("%s %s %s", f.Severity, f.Check, f.Subject))
	}
	if a.ExitCode != exitCode || !slices.Equal(got, want) {
		t.Fatalf("exit %d with %q\nwant %d with %q\n%+v\n%+v", a.ExitCode, got, exitCode, want, found, a.Coverage)
	}
	return found
}
