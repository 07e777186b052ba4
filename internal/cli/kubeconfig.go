package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// addKubectlFlags adds kubectl's own flags. Help lists only the common ones, so that ours stand out.
func addKubectlFlags(cmd *cobra.Command, kubectl *genericclioptions.ConfigFlags) {
	flags := pflag.NewFlagSet("kubectl", pflag.ContinueOnError)
	kubectl.AddFlags(flags)
	flags.Lookup("namespace").Usage = "Read only this namespace (default: all)"
	flags.Lookup("request-timeout").Usage = "Longest wait for one request, such as 30s"
	flags.VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains([]string{"kubeconfig", "context", "namespace", "as", "request-timeout", "server"}, flag.Name)
	})
	cmd.Flags().AddFlagSet(flags)
	cmd.Long = cmp.Or(cmd.Long, cmd.Short) + "\n\nAll connection flags of `kubectl options` work too, after the plugin's name."
	complete(cmd, "context", func(string) []string {
		config, _ := kubectl.ToRawKubeConfigLoader().RawConfig()
		return slices.Sorted(maps.Keys(config.Contexts))
	})
}

func contextName(kubectl *genericclioptions.ConfigFlags) string {
	config, _ := kubectl.ToRawKubeConfigLoader().RawConfig()
	return cmp.Or(*kubectl.Context, config.CurrentContext)
}

// restConfig never falls back to localhost:8080, as kubectl does when it is given no cluster.
func restConfig(kubectl *genericclioptions.ConfigFlags) (*rest.Config, error) {
	raw, err := kubectl.ToRawKubeConfigLoader().RawConfig()
	if err != nil {
		return nil, fmt.Errorf("reading the kubeconfig: %w", err)
	}
	name := contextName(kubectl)
	cluster := *kubectl.ClusterName
	if context := raw.Contexts[name]; context != nil {
		cluster = cmp.Or(cluster, context.Cluster)
	}
	switch {
	case *kubectl.APIServer != "", raw.Clusters[cluster] != nil && raw.Clusters[cluster].Server != "":
		return kubectl.ToRESTConfig()
	case name != "" && raw.Contexts[name] == nil:
		return nil, fmt.Errorf("the kubeconfig has no context %q: see `kubectl config get-contexts`", name)
	case name != "" || cluster != "":
		return nil, fmt.Errorf("the kubeconfig gives no server for the cluster %q", cluster)
	case len(raw.Contexts) > 0:
		return nil, errors.New("no context is chosen: pass --context with one of " + strings.Join(slices.Sorted(maps.Keys(raw.Contexts)), ", "))
	}
	config, err := rest.InClusterConfig()
	if err != nil {
		return nil, errors.New("no kubeconfig found: set KUBECONFIG or pass --kubeconfig, or audit files with -f")
	}
	config.Impersonate = rest.ImpersonationConfig{UserName: *kubectl.Impersonate, Groups: *kubectl.ImpersonateGroup}
	config.Timeout, err = clientcmd.ParseTimeout(*kubectl.Timeout)
	return config, err
}
