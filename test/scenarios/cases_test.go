package scenarios

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/test/harness"
)

// acceptanceCase is a folder of test/testdata/cases, whose README explains the fields.
type acceptanceCase struct {
	From, To, Form, Why string
	Blockers, Writers   []string

	name   string
	inputs []string
}

func acceptanceCases(t *testing.T) []acceptanceCase {
	t.Helper()
	expectations, _ := filepath.Glob(filepath.Join(harness.Root(t), "test/testdata/cases/*/expect.json"))
	if len(expectations) == 0 {
		t.Fatal("there are no cases")
	}
	var cases []acceptanceCase
	for _, file := range expectations {
		c := acceptanceCase{name: filepath.Base(filepath.Dir(file))}
		content, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(content, &c)
		}
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		all, _ := filepath.Glob(filepath.Join(filepath.Dir(file), "*"))
		c.inputs = slices.DeleteFunc(all, func(name string) bool { return name == file })
		cases = append(cases, c)
	}
	return cases
}

func (c acceptanceCase) fileFlags() []string {
	var flags []string
	for _, input := range c.inputs {
		flags = append(flags, "-f", input)
	}
	return flags
}

// judge fails on any blocker or writer that is missing or extra.
func (c acceptanceCase) judge(t *testing.T, result harness.Result) {
	t.Helper()
	var report checks.Report
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		t.Fatalf("%v\n%s", err, result)
	}
	var blockers, writers []string
	for _, f := range report.Findings {
		if f.Severity != checks.Blocker {
			continue
		}
		if !slices.Contains(blockers, f.Subject) {
			blockers = append(blockers, f.Subject)
		}
		if c.Form == "writer" && (!slices.Equal(f.Writers, c.Writers) || len(f.HostPaths) == 0 || len(f.Related) == 0 || f.Source.Key == "") {
			t.Errorf("the chain of %s is not whole: %+v", f.Subject, f)
		}
	}
	for _, w := range report.Writers {
		writers = append(writers, w.Kind+"/"+w.Namespace+"/"+w.Name)
	}
	want := acceptanceCase{Blockers: c.Blockers, Writers: c.Writers}
	asSets := []cmp.Option{cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(want)}
	if diff := cmp.Diff(want, acceptanceCase{Blockers: blockers, Writers: writers}, asSets...); diff != "" {
		t.Errorf("%s\n(-want +got)\n%s", c.Why, diff)
	}
	if wantCode := min(len(c.Blockers), 1); result.ExitCode != wantCode {
		t.Errorf("exit code %d, want %d; coverage: %+v", result.ExitCode, wantCode, report.Coverage)
	}
}

func TestCasesAsFiles(t *testing.T) {
	t.Parallel()
	for _, c := range acceptanceCases(t) {
		t.Run(c.name, func(t *testing.T) {
			args := append(c.fileFlags(), "-o", "json", "--current-version", c.From, "--target-version", c.To)
			c.judge(t, harness.Run(t, exec.Command(harness.Plugin(t), args...)))
		})
	}
}

// Each case goes to the newest API server that is not past its release. Without a kubelet, no script runs.
func TestCasesOnAnAPIServer(t *testing.T) {
	t.Parallel()
	byRelease := map[string][]acceptanceCase{}
	for _, c := range acceptanceCases(t) {
		if c.Form == "writer" || c.Form == "lookalike" {
			usable := slices.DeleteFunc(harness.Minors(), func(minor string) bool { return minor > c.From })
			byRelease[slices.Max(usable)] = append(byRelease[slices.Max(usable)], c)
		}
	}
	for release, cases := range byRelease {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			cluster := harness.StartCluster(t, release, harness.Options{})
			for _, c := range cases {
				t.Run(c.name, func(t *testing.T) {
					applyCase(t, cluster, c)
					args := []string{"upgradecheck", "-o", "json", "--target-version", c.To}
					if release != c.From {
						args = append(args, "--skip-checks", "version-skew")
					}
					c.judge(t, cluster.Kubectl(t, args...))
				})
			}
		})
	}
}

func applyCase(t *testing.T, cluster *harness.Cluster, c acceptanceCase) {
	t.Helper()
	var namespaces, objects []string
	for _, input := range c.inputs {
		content, err := os.ReadFile(input)
		if err != nil {
			t.Fatal(err)
		}
		for document := range strings.SplitSeq(string(content), "\n---\n") {
			switch {
			case strings.Contains(document, "\nkind: Namespace\n"):
				namespaces = append(namespaces, document)
			case strings.Contains(document, "\nmetadata:"):
				objects = append(objects, document)
			}
		}
	}
	if len(objects) == 0 {
		t.Skip("the case is a node's or an installer's files, with no object to apply")
	}
	if len(namespaces) > 0 {
		cluster.Apply(t, strings.Join(namespaces, "\n---\n"))
	}
	cluster.ApplyForTest(t, strings.Join(objects, "\n---\n"))
}
