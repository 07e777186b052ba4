package render

import (
	"errors"
	"io"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
)

func writeJUnit(io.Writer, checks.Report, Options) error { return errors.ErrUnsupported }
