package plan

import (
	"fmt"
	"io"
	"strings"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/render"
)

const mostNodes = 3

// step is one thing to do, in words.
type step struct {
	action, text string
	details      []string
}

func (h Hop) steps() []step {
	var steps []step
	for _, f := range h.Fixes {
		s := step{"fix " + string(f.Severity), f.Message, nil}
		for _, detail := range [][2]string{{"where", render.Where(f)}, {"written by", strings.Join(f.Writers, ", ")}, {"nodes", render.Nodes(f, mostNodes)}, {"fix", f.Fix}} {
			if detail[1] != "" {
				s.details = append(s.details, detail[0]+": "+detail[1])
			}
		}
		steps = append(steps, s)
	}
	for _, m := range h.CatchUp {
		steps = append(steps, m.step())
	}
	if h.From != h.To || len(h.ControlPlaneNodes) > 0 {
		s := step{"control plane", "upgrade it to " + h.To, nil}
		if len(h.ControlPlaneNodes) > 0 {
			s.text += ", one node at a time: " + render.Some(h.ControlPlaneNodes, mostNodes)
		}
		if h.Budget != nil {
			s.details = []string{fmt.Sprintf("timeout budget: at least %ds a step and %ds in total for each node (%s)",
				h.Budget.StepSeconds, h.Budget.TotalSeconds, strings.Join(h.Budget.Working, "; "))}
		}
		steps = append(steps, s)
	}
	for _, m := range h.NodeGroups {
		steps = append(steps, m.step())
	}
	return steps
}

func (m Move) step() step {
	who := render.Plural(len(m.Nodes), "node")
	if m.Pool != "" {
		who += " of " + m.Pool
	}
	s := step{"nodes", fmt.Sprintf("upgrade %s from %s to %s: %s", who, m.From, m.To, render.Some(m.Nodes, mostNodes)), nil}
	if m.ForcedBySkew {
		s.details = []string{"version skew forces this before the control plane moves on"}
	}
	return s
}

// Write prints the plan as "table", "markdown" or "json".
func (p Plan) Write(w io.Writer, format string) error {
	if format == "json" {
		return render.JSON(w, p)
	}
	layout := struct {
		title, gap, hop, detail string
		step                    func(number int, action, text string) string
		escape                  func(string) string
	}{
		"%s\n", "\nUNREAD  %s\n", "\n%s\n", "                     %s\n",
		func(number int, action, text string) string {
			return fmt.Sprintf("  %2d. %-13s  %s\n", number, action, text)
		},
		render.Plain,
	}
	if format == "markdown" {
		layout.title, layout.gap, layout.hop, layout.detail = "# %s\n", "\n**Unread:** %s\n", "\n## %s\n\n", "  - %s\n"
		layout.step = func(_ int, action, text string) string { return fmt.Sprintf("- [ ] **%s:** %s\n", action, text) }
		layout.escape = render.Markdown
	}
	var out strings.Builder
	fmt.Fprintf(&out, layout.title, fmt.Sprintf("Kubernetes %s → %s: %s", p.CurrentVersion, p.TargetVersion, render.Plural(len(p.Hops), "hop")))
	for _, c := range p.Coverage {
		if c.Blind() {
			fmt.Fprintf(&out, layout.gap, layout.escape(fmt.Sprintf("%s, so fixes may be missing: %s", c.Evidence, c.Reason)))
		}
	}
	for i, hop := range p.Hops {
		fmt.Fprintf(&out, layout.hop, fmt.Sprintf("Hop %d: %s → %s", i+1, hop.From, hop.To))
		for number, s := range hop.steps() {
			out.WriteString(layout.step(number+1, s.action, layout.escape(s.text)))
			for _, detail := range s.details {
				fmt.Fprintf(&out, layout.detail, layout.escape(detail))
			}
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
