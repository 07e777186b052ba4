package mask

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/load"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

func TestMaskingKeepsEveryCasesFindings(t *testing.T) {
	expectations, err := filepath.Glob("../../test/testdata/cases/*/expect.json")
	if err != nil || len(expectations) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range expectations {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			var upgrade struct{ To string }
			content, err := os.ReadFile(path)
			if err == nil {
				err = json.Unmarshal(content, &upgrade)
			}
			if err != nil {
				t.Fatal(err)
			}
			input, err := load.Paths([]string{filepath.Dir(path)}, nil)
			if err != nil {
				t.Fatal(err)
			}
			input.Files = slices.DeleteFunc(input.Files, func(file snapshot.File) bool { return filepath.Base(file.Path) == "expect.json" })
			audit := func() checks.Report {
				report, err := checks.Run(input, checks.Options{TargetVersion: upgrade.To})
				if err != nil {
					t.Fatal(err)
				}
				return report
			}
			before := audit()
			for i := range input.Files {
				input.Files[i].Content = Text(input.Files[i].Content)
			}
			if diff := cmp.Diff(before, audit(), cmpopts.IgnoreUnexported(checks.Finding{})); diff != "" {
				t.Error(diff)
			}
		})
	}
}
