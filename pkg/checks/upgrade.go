package checks

import (
	"errors"
	"fmt"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/release"
	"github.com/upgradecheck/kubectl-upgradecheck/pkg/catalog"
)

// upgrade is the step that is audited.
type upgrade struct {
	catalog *release.Catalog
	// current is the zero Version when it is not known. It may lie outside the catalog.
	current release.Version
	target  release.Version
	// openShift is set when the user named a version by its OpenShift release.
	openShift bool
}

// firstHop is the first minor that components are upgraded to on the way to the target.
func (u upgrade) firstHop() release.Minor {
	if u.current.Minor == 0 || u.current.Minor >= u.target.Minor {
		return u.target.Minor
	}
	return max(u.current.Minor+1, u.catalog.Oldest())
}

// at gives the version that a minor stands for: the target's own patch, or else the latest.
func (u upgrade) at(m release.Minor) release.Version {
	if m == u.target.Minor {
		return u.target
	}
	return m.Latest()
}

// severityAt grades something that breaks in a minor.
func (u upgrade) severityAt(breaksAt release.Minor) Severity {
	switch {
	case breaksAt <= u.target.Minor:
		return Blocker
	case breaksAt == u.target.Minor+1:
		return Warning
	}
	return Info
}

// parseUpgrade reads the versions that the options give; either may stay zero.
func parseUpgrade(opts Options) (upgrade, error) {
	if opts.Catalog == nil {
		opts.Catalog = catalog.Default()
	}
	u := upgrade{catalog: (*release.Catalog)(opts.Catalog)}
	for _, given := range []struct {
		what, value string
		into        *release.Version
	}{{"current", opts.CurrentVersion, &u.current}, {"target", opts.TargetVersion, &u.target}} {
		if given.value == "" {
			continue
		}
		version, openShift, err := u.catalog.Resolve(given.value)
		if err != nil {
			return u, fmt.Errorf("%s version: %w", given.what, err)
		}
		*given.into, u.openShift = version, u.openShift || openShift
	}
	if u.target.Minor != 0 {
		return u, u.catalog.Require(u.target.Minor)
	}
	return u, nil
}

// defaultTarget makes the minor after the current one the target, unless one was given.
func (u *upgrade) defaultTarget() error {
	if u.target.Minor != 0 {
		return nil
	}
	if u.current.Minor == 0 {
		return errors.New("the input does not say which version it is for: pass --target-version")
	}
	u.target = (u.current.Minor + 1).Latest()
	return u.catalog.Require(u.target.Minor)
}
