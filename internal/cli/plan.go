package cli

import (
	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/plan"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/release"
)

func newPlanCommand(streams genericiooptions.IOStreams) *cobra.Command {
	o := newAuditOptions(streams)
	var output string
	cmd := &cobra.Command{
		Use:   "plan",
		Short: "Lay out an upgrade of several minors, hop by hop",
		Long: `Lay out an upgrade hop by hop: what to fix first, then the control plane, then the
node groups that version skew forces to catch up. Each fix appears at the last hop
where it is still in time. It exits 0 whenever it can print a plan.`,
		Example: `  # From the cluster's version to 1.34
  kubectl upgradecheck plan --target-version 1.34

  # As a checklist for a change ticket
  kubectl upgradecheck plan --target-version 1.34 -o markdown`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, report, err := o.audit(cmd.Context())
			if err != nil {
				return err
			}
			p, err := plan.From(report, (*release.Catalog)(o.checks.Catalog).File().Policy)
			if err != nil {
				return err
			}
			return p.Write(streams.Out, output)
		},
	}
	o.addFlags(cmd)
	addChoice(cmd, &output, "output", "o", "Output format", "table", "markdown", "json")
	return cmd
}
