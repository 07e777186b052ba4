package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Result is what a program printed, and how it ended.
type Result struct {
	Stdout, Stderr string
	ExitCode       int
}

func (r Result) String() string {
	return fmt.Sprintf("exit code %d\n--- stdout\n%s--- stderr\n%s", r.ExitCode, r.Stdout, r.Stderr)
}

// OK fails the test unless the program exited 0, and returns its standard output.
func (r Result) OK(t testing.TB) string {
	t.Helper()
	if r.ExitCode != 0 {
		t.Fatal(r)
	}
	return r.Stdout
}

// Run runs a program to its end. Only a failure to start it fails the test.
func Run(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	result, err := capture(cmd)
	must(t, err)
	return result
}

func capture(cmd *exec.Cmd) (Result, error) {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	var exit *exec.ExitError
	if err := cmd.Run(); err != nil && !errors.As(err, &exit) {
		return Result{}, err
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: cmd.ProcessState.ExitCode()}, nil
}

// Kubectl runs the kubectl of the cluster's release as this user. `upgradecheck` is the plugin, freshly built.
func (u *User) Kubectl(t testing.TB, args ...string) Result {
	t.Helper()
	return Run(t, u.KubectlCommand(t, args...))
}

// KubectlStdin is Kubectl with text on standard input.
func (u *User) KubectlStdin(t testing.TB, stdin string, args ...string) Result {
	t.Helper()
	cmd := u.KubectlCommand(t, args...)
	cmd.Stdin = strings.NewReader(stdin)
	return Run(t, cmd)
}

// KubectlCommand is the command that Kubectl runs, for a test that needs to change it first.
func (u *User) KubectlCommand(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	kubectl := Binary(t, u.cluster.release, "kubectl")
	path := []string{filepath.Dir(kubectl), os.Getenv("PATH")}
	if len(args) > 0 && args[0] == "upgradecheck" {
		path = append([]string{filepath.Dir(Plugin(t))}, path...)
	}
	// Not t.Context: cleanups run kubectl after it has ended.
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, kubectl, args...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+u.Kubeconfig, "HOME="+u.cluster.Dir,
		"PATH="+strings.Join(path, string(os.PathListSeparator)))
	return cmd
}

// Apply applies YAML or JSON manifests, and fails the test if the API server refuses them.
func (u *User) Apply(t testing.TB, manifests string) {
	t.Helper()
	u.KubectlStdin(t, manifests, "apply", "--validate=false", "-f", "-").OK(t)
}

// ApplyForTest is Apply, and deletes the objects when the test ends. Keep Namespaces out of it:
// without controllers a deleted one stays Terminating for ever.
func (u *User) ApplyForTest(t testing.TB, manifests string) {
	t.Helper()
	t.Cleanup(func() {
		u.KubectlStdin(t, manifests, "delete", "--ignore-not-found", "--wait=false", "--force", "--grace-period=0", "-f", "-").OK(t)
	})
	u.Apply(t, manifests)
}
