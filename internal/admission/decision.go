package admission

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
)

// allowAnnotation lists subjects that the ConfigMap's author takes on themselves.
const allowAnnotation = "upgradecheck.io/allow"

// An outcome is a decision and its reason, as metrics and logs name them.
type outcome struct{ decision, reason string }

var (
	skipped   = outcome{"allowed", "unrelated"}
	clean     = outcome{"allowed", "clean"}
	advised   = outcome{"warned", "advice"}
	existing  = outcome{"warned", "existing"}
	excepted  = outcome{"warned", "allow-annotation"}
	platform  = outcome{"warned", "platform"}
	warnMode  = outcome{"warned", "warn-mode"}
	unchecked = outcome{"warned", "unchecked"}
	panicked  = outcome{"warned", "panic"}
	denied    = outcome{"denied", "offence"}
	malformed = outcome{"error", "malformed"}

	outcomes = []outcome{skipped, clean, advised, existing, excepted, platform, warnMode, unchecked, panicked, denied, malformed}
)

type decision struct {
	outcome  outcome
	target   string
	denied   []checks.Finding
	warnings []string
	audit    map[string]string
	problem  string // what is wrong with a malformed request
	// canAllow is set when the allow annotation would let the write pass; allowed is what it lists now.
	canAllow bool
	allowed  []string
}

func (h *Handler) decide(request admission.Request, object *corev1.ConfigMap) decision {
	target := h.Target()
	if target.Version == "" {
		return decision{outcome: unchecked, warnings: []string{"not checked: the webhook has not learnt the cluster's version yet"}}
	}
	report, err := h.audit(object, target)
	if err != nil {
		return decision{outcome: unchecked, warnings: []string{"not checked: " + err.Error()}}
	}
	d := decision{outcome: clean, target: report.TargetVersion, canAllow: !h.Policy.IgnoreAllow}
	if target.Wanted != "" {
		d.warn(advised, fmt.Sprintf("checked against %s, the newest release that this webhook knows, instead of %s", target.Version, target.Wanted))
	}
	for _, coverage := range report.Coverage {
		if coverage.Blind() {
			d.warn(unchecked, "not fully checked: "+coverage.Reason)
		}
	}
	var offences, advice []checks.Finding
	for _, f := range report.Findings {
		switch {
		case h.offends(f):
			offences = append(offences, f)
		case f.Severity == checks.Warning || f.Cause == checks.CauseRedundant:
			advice = append(advice, f)
		}
	}
	if len(offences) > 0 {
		h.weigh(&d, request, object, offences, h.previousOffences(request, object, target))
	}
	for _, f := range advice {
		d.warn(advised, describe(f))
	}
	return d
}

func (h *Handler) offends(f checks.Finding) bool {
	return f.Severity == checks.Blocker || h.Policy.Strict && f.Cause == checks.CauseRedundant
}

// weigh denies each offence that nothing excuses, and warns of the others.
func (h *Handler) weigh(d *decision, request admission.Request, object *corev1.ConfigMap, offences []checks.Finding, previous tally) {
	if !h.Policy.IgnoreAllow {
		d.allowed = strings.Fields(strings.ReplaceAll(object.Annotations[allowAnnotation], ",", " "))
	}
	byPlatform := h.Policy.isPlatformUser(request.UserInfo.Username)
	byKubeadm := keysWrittenByKubeadm(object)
	var used []string
	for i, old := range previous.match(offences) {
		switch f := offences[i]; {
		case slices.Contains(d.allowed, f.Subject):
			used = append(used, f.Subject)
			d.warn(excepted, "allowed by "+allowAnnotation+": "+describe(f))
		case old:
			d.warn(existing, "still present: "+describe(f))
		case byPlatform || byKubeadm[f.Source.Key]:
			d.warn(platform, describe(f))
		case h.Policy.WarnOnly:
			d.warn(warnMode, describe(f))
		default:
			d.denied = append(d.denied, f)
		}
	}
	if len(used) > 0 {
		slices.Sort(used)
		d.audit = map[string]string{"allowed": strings.Join(slices.Compact(used), ",")}
	}
	if len(d.denied) > 0 {
		d.outcome = denied
	}
}

// warn adds a warning. The first reason that is more than advice becomes the decision's.
func (d *decision) warn(why outcome, warning string) {
	d.warnings = append(d.warnings, warning)
	if d.outcome == clean || d.outcome == advised {
		d.outcome = why
	}
}

// previousOffences are those of the content that an update replaces.
func (h *Handler) previousOffences(request admission.Request, object *corev1.ConfigMap, target Target) tally {
	var old struct {
		Data       map[string]string `json:"data"`
		BinaryData map[string][]byte `json:"binaryData"`
	}
	if json.Unmarshal(request.OldObject.Raw, &old) != nil {
		return nil // a CREATE has no old object
	}
	// Under the new metadata, so that labelling what is already there adds no offence.
	report, _ := h.audit(&corev1.ConfigMap{ObjectMeta: object.ObjectMeta, Data: old.Data, BinaryData: old.BinaryData}, target)
	previous := tally{}
	for _, f := range report.Findings {
		if h.offends(f) {
			previous[offenceOf(f)] = append(previous[offenceOf(f)], f)
		}
	}
	return previous
}

// An offence stays the same when its line moves or its key is renamed.
type offence struct{ component, subject string }

func offenceOf(f checks.Finding) offence { return offence{f.Component, f.Subject} }

type tally map[offence][]checks.Finding

// match tells which findings were there before. Each earlier one excuses one, preferably in its own
// key, so that a second copy is new. A gate that was only redundant does not excuse a blocker.
func (t tally) match(findings []checks.Finding) []bool {
	old := make([]bool, len(findings))
	for _, sameKey := range []bool{true, false} {
		for i, f := range findings {
			earlier := t[offenceOf(f)]
			j := slices.IndexFunc(earlier, func(e checks.Finding) bool {
				return (!sameKey || e.Source.Key == f.Source.Key) && (e.Severity == checks.Blocker || f.Severity != checks.Blocker)
			})
			if !old[i] && j >= 0 {
				earlier[j] = earlier[0]
				old[i], t[offenceOf(f)] = true, earlier[1:]
			}
		}
	}
	return old
}
