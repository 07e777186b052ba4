package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/collect"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/load"
	"github.com/upgradecheck/kubectl-upgradecheck/internal/release"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/snapshot"
)

// audit reads what the flags name, and runs the checks on it.
func (o *auditOptions) audit(ctx context.Context) (*snapshot.Snapshot, checks.Report, error) {
	opts, err := o.checkOptions()
	if err != nil {
		return nil, checks.Report{}, err
	}
	snap, err := o.gather(ctx, opts)
	if err != nil {
		return nil, checks.Report{}, err
	}
	report, err := checks.Run(snap, opts)
	return snap, report, err
}

func (o *auditOptions) gather(ctx context.Context, opts checks.Options) (*snapshot.Snapshot, error) {
	files := &snapshot.Snapshot{}
	if len(o.files) > 0 {
		var err error
		if files, err = load.Paths(o.files, o.streams.In); err != nil || !o.live {
			return files, err
		}
		if files.Cluster != nil {
			return nil, errors.New("--live cannot be joined with a saved snapshot: each is a cluster")
		}
	}
	client, err := o.connect(ctx)
	if err != nil {
		return nil, err
	}
	evidence, target, err := checks.Needs(client.Version(), opts)
	if err != nil {
		return nil, err
	}
	snap := o.read(ctx, client, evidence, apisRemoved((*release.Catalog)(opts.Catalog), cmp.Or(client.EmulatedVersion(), client.Version()), target))
	snap.Files, snap.Coverage = files.Files, append(snap.Coverage, files.Coverage...)
	return snap, nil
}

func (o *auditOptions) connect(ctx context.Context) (*collect.Client, error) {
	config, err := restConfig(o.kubectl)
	if err != nil {
		return nil, err
	}
	return collect.Connect(ctx, config)
}

// read collects evidence within the scope that the flags give.
func (o *auditOptions) read(ctx context.Context, client *collect.Client, evidence []snapshot.Evidence, apis []release.API) *snapshot.Snapshot {
	options := o.collect
	options.Evidence, options.RemovedAPIs = evidence, apis
	options.Context, options.Namespace = contextName(o.kubectl), *o.kubectl.Namespace
	options.ContextNamespace, _, _ = o.kubectl.ToRawKubeConfigLoader().Namespace()
	progress, finish := newProgress(o.streams.ErrOut)
	defer finish()
	options.Progress = progress
	return client.Collect(ctx, options)
}

// apisRemoved lists the API versions that go after the server's release, up to the target.
func apisRemoved(catalog *release.Catalog, server, target string) []release.API {
	from, _ := release.ParseVersion(server)
	to, _ := release.ParseVersion(target)
	var removed []release.API
	for _, api := range catalog.File().APIs {
		if api.Removed > from.Minor && api.Removed <= to.Minor {
			removed = append(removed, api)
		}
	}
	return removed
}
