package harness

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// RunIsolated runs a release's binary, such as kubeadm, to its end: without privileges, in network,
// mount and PID namespaces of its own. Its working directory is a throw-away one that holds files, by
// relative path. It is safe to call from parallel tests.
func RunIsolated(t testing.TB, release, name string, files map[string]string, args ...string) Result {
	t.Helper()
	result, err := runIsolated(Binary(t, release, name), files, args)
	must(t, err)
	return result
}

func runIsolated(binary string, files map[string]string, args []string) (Result, error) {
	dir, err := os.MkdirTemp("", "upgradecheck-sandbox-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(dir)
	if err := fillSandbox(dir, files); err != nil {
		return Result{}, err
	}
	// The binary is run through a descriptor: the sandbox's user may not enter root's cache.
	executable, err := os.Open(binary)
	if err != nil {
		return Result{}, err
	}
	defer executable.Close()

	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "/proc/self/fd/3", args...)
	cmd.Args[0], cmd.ExtraFiles = filepath.Base(binary), []*os.File{executable}
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}
	if cmd.SysProcAttr, err = sandboxAttributes(); err != nil {
		return Result{}, err
	}
	result, err := capture(cmd)
	if err != nil {
		return result, fmt.Errorf("namespaces for %s are %w: %w", cmd.Args[0], errUnavailable, err)
	}
	if result.ExitCode < 0 {
		return result, fmt.Errorf("%s was killed: %s", cmd.Args[0], result)
	}
	result.Stdout, result.Stderr = strings.ReplaceAll(result.Stdout, dir+"/", ""), strings.ReplaceAll(result.Stderr, dir+"/", "")
	return result, nil
}

func fillSandbox(dir string, files map[string]string) error {
	for name, text := range files {
		if err := writeFile(filepath.Join(dir, name), text); err != nil {
			return err
		}
	}
	if os.Geteuid() != 0 {
		return nil
	}
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chown(path, nobody, nobody)
	})
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
