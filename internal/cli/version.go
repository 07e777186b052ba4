package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/buildinfo"
)

func newVersionCommand(streams genericiooptions.IOStreams) *cobra.Command {
	var catalogPath string
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the build and the releases that it knows",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			c, err := readCatalog(catalogPath)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(streams.Out, "kubectl upgradecheck %s (%s, %s/%s)\ncatalog: Kubernetes %s to %s\n",
				buildinfo.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, c.Oldest(), c.Newest())
			return err
		},
	}
	addCatalogFlag(cmd, &catalogPath)
	return cmd
}
