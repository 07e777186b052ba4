package render

import (
	"errors"
	"io"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
)

func writeMarkdown(io.Writer, checks.Report, Options) error { return errors.ErrUnsupported }

// Markdown makes text safe for one line of Markdown.
func Markdown(s string) string { return Plain(s) }
