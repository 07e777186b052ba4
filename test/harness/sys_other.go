//go:build !linux

package harness

import (
	"fmt"
	"syscall"
)

const nobody = 65534

var errNeedsLinux = fmt.Errorf("real components are %w: they need Linux", errUnavailable)

func lockFile(string) (func(), error)                  { return nil, errNeedsLinux }
func serverAttributes() *syscall.SysProcAttr           { return nil }
func killGroup(int)                                    {}
func sandboxAttributes() (*syscall.SysProcAttr, error) { return nil, errNeedsLinux }
