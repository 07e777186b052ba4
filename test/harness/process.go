package harness

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// patience bounds every wait. It is long because test packages share few cores.
const patience = 3 * time.Minute

// Process is a program that runs in the background, with its output in a log file.
type Process struct {
	cmd     *exec.Cmd
	logFile string
	done    chan struct{}
}

// Start runs a program until the test ends.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p, err := start(filepath.Join(t.TempDir(), filepath.Base(cmd.Path)+".log"), cmd)
	must(t, err)
	t.Cleanup(p.Stop)
	return p
}

func start(logFile string, cmd *exec.Cmd) (*Process, error) {
	log, err := os.Create(logFile)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, serverAttributes()
	p := &Process{cmd: cmd, logFile: logFile, done: make(chan struct{})}
	started := make(chan error)
	go func() {
		// The parent-death signal fires when the starting thread ends, so hold on to that thread.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.done)
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait() // the status stays in cmd.ProcessState
		}
	}()
	return p, <-started
}

// Pid is the process's ID.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Log is all that the process has printed so far.
func (p *Process) Log() string {
	text, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait waits for the process to end by itself, and returns its exit code.
func (p *Process) Wait(t testing.TB) int {
	t.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		t.Fatalf("still running after %s; %s", patience, p.logTail())
	}
	return p.cmd.ProcessState.ExitCode()
}

// Stop kills the process and its children, and waits for it to end.
func (p *Process) Stop() {
	if p == nil || p.Exited() {
		return
	}
	killGroup(p.Pid())
	<-p.done
}

// await polls until ready succeeds, and gives up at once if the process ends.
func (p *Process) await(ready func() error) error {
	var err error
	_ = poll(func() error {
		if err = ready(); p.Exited() {
			err = fmt.Errorf("exited: %s", p.cmd.ProcessState)
			return nil
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("%w; %s", err, p.logTail())
	}
	return nil
}

func (p *Process) logTail() string {
	lines := strings.Split(strings.TrimSpace(p.Log()), "\n")
	return fmt.Sprintf("%s ends with:\n%s", filepath.Base(p.logFile), strings.Join(lines[max(0, len(lines)-25):], "\n"))
}

// Eventually polls until check returns nil, and fails the test with its last error if it never does.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	must(t, poll(check))
}

func poll(check func() error) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("gave up after %s: %w", patience, err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// ReservePort is a loopback port that stays the test's own until it ends, whether or not a server listens on it.
func ReservePort(t testing.TB) int {
	t.Helper()
	port, release, err := reservePort()
	must(t, err)
	t.Cleanup(release)
	return port
}

func run(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}
