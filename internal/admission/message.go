package admission

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
)

const (
	// maxListed keeps the denial of a generated ConfigMap from running to megabytes.
	maxListed = 500
	// An API server cuts each warning to 256 characters once they pass 4,096 together, and drops the rest.
	warningLength = 256
	warningBudget = 4096
)

// denial is the text that kubectl prints after "denied the request: ".
func (d decision) denial() string {
	var out strings.Builder
	fmt.Fprintf(&out, "this ConfigMap is not ready for Kubernetes %s\n", d.target)
	subjects := slices.Clone(d.allowed)
	for _, f := range d.denied[:min(len(d.denied), maxListed)] {
		fmt.Fprintf(&out, "  %s\n    fix: %s\n", plain(describe(f), 1000), plain(f.Fix, 1000))
		if !slices.Contains(subjects, f.Subject) {
			subjects = append(subjects, f.Subject)
		}
	}
	if more := len(d.denied) - maxListed; more > 0 {
		fmt.Fprintf(&out, "  and %d more: `kubectl upgradecheck -f FILE` lists them all\n", more)
	} else if d.canAllow {
		fmt.Fprintf(&out, "To write it anyway, annotate it with %s: %q\n", allowAnnotation, strings.Join(subjects, ","))
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func describe(f checks.Finding) string {
	place := "key " + f.Source.Key
	if f.Source.Line > 0 {
		place += fmt.Sprintf(", line %d", f.Source.Line)
	}
	return place + ": " + f.Message
}

// fitWarnings keeps within the API server's budget, and says how many warnings that leaves out.
func fitWarnings(warnings []string) []string {
	var fitted []string
	budget := warningBudget - warningLength
	for i, warning := range warnings {
		warning = plain(warning, warningLength)
		if budget -= len(warning); budget < 0 {
			return append(fitted, fmt.Sprintf("and %d more warnings: `kubectl upgradecheck` lists them all", len(warnings)-i))
		}
		fitted = append(fitted, warning)
	}
	return fitted
}

// plain makes text that quotes a ConfigMap safe for a terminal and an HTTP header, and cuts it to length.
func plain(text string, length int) string {
	var out []rune
	for _, r := range text {
		if len(out) == length {
			return string(out[:length-3]) + "..."
		}
		if !unicode.IsPrint(r) {
			r = ' '
		}
		out = append(out, r)
	}
	return string(out)
}
