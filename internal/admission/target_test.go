package admission

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"k8s.io/apimachinery/pkg/version"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/catalog"
)

func TestFollower(t *testing.T) {
	newest := catalog.Default().Newest()
	f := &Follower{Catalog: catalog.Default()}
	for _, step := range []struct {
		info   version.Info
		err    error
		want   Target
		beyond float64
	}{
		{err: errors.New("down")},
		{info: version.Info{GitVersion: "v1.29.4-eks-036c24b", Minor: "29+"}, want: Target{Version: "1.30", Current: "1.29"}},
		{err: errors.New("down"), want: Target{Version: "1.30", Current: "1.29"}},
		{info: version.Info{GitVersion: "unknown"}, want: Target{Version: "1.30", Current: "1.29"}},
		{info: version.Info{GitVersion: "v1.99.0"}, want: Target{Version: newest, Wanted: "1.100"}, beyond: 1},
		{info: version.Info{GitVersion: "v1.34.3", EmulationMajor: "1", EmulationMinor: "32"}, want: Target{Version: "1.33", Current: "1.32"}},
	} {
		f.ServerVersion = func(context.Context) (*version.Info, error) { return &step.info, step.err }
		_ = f.refresh(t.Context())
		if got, beyond := f.Target(), testutil.ToFloat64(beyondCatalog); got != step.want || beyond != step.beyond {
			t.Errorf("after %q, %v: target %+v and gauge %v, want %+v", step.info.GitVersion, step.err, got, beyond, step.want)
		}
	}
}

func TestWarnsPastTheCatalogsEnd(t *testing.T) {
	h := handlerAt(Target{Version: catalog.Default().Newest(), Wanted: "1.100"}, Policy{})
	response := h.Handle(t.Context(), requestFor(nil, holding(data{"config": header})))
	if !response.Allowed || !strings.Contains(strings.Join(response.Warnings, ""), "instead of 1.100") {
		t.Errorf("allowed %v with %q", response.Allowed, response.Warnings)
	}
	if response := h.Handle(t.Context(), requestFor(nil, config(locked))); response.Allowed {
		t.Error("a gate that the newest release lacks was allowed")
	}
}
