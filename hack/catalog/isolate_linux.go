package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	nobody   = 65534
	patience = 2 * time.Minute
	// relayArgument makes this program the relay that reads a scheduler's metrics from inside its network.
	relayArgument = "relay-scheduler-metrics"
	// Programs are passed as descriptors, since their user may not enter the folders that hold them.
	firstProgram  = "/proc/self/fd/3"
	secondProgram = "/proc/self/fd/4"
)

// runIsolated runs a program without privileges, in network, mount and PID namespaces of its own.
func runIsolated(program string, args ...string) (output string, err error) {
	return isolate([]string{program}, nil, args...)
}

// schedulerMetrics starts a scheduler whose network is a loopback of its own, and reads its /metrics.
func schedulerMetrics(program string) (string, error) {
	output, err := isolate([]string{"/proc/self/exe", program}, []uintptr{unix.CAP_NET_ADMIN}, relayArgument)
	if err != nil {
		return "", fmt.Errorf("reading kube-scheduler's metrics: %w\n%s", err, output)
	}
	return output, nil
}

// isolate runs the first of the programs.
func isolate(programs []string, capabilities []uintptr, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, firstProgram, args...)
	for _, program := range programs {
		file, err := os.Open(program)
		if err != nil {
			return "", err
		}
		defer file.Close()
		cmd.ExtraFiles = append(cmd.ExtraFiles, file)
	}
	cmd.Dir, cmd.Env = "/", []string{}
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWPID, AmbientCaps: capabilities}
	if os.Geteuid() == 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	} else {
		cmd.SysProcAttr.Cloneflags |= unix.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getegid(), Size: 1}}
	}
	output, err := cmd.CombinedOutput()
	if errors.Is(err, os.ErrPermission) {
		err = fmt.Errorf("%w: the program must be executable by all, and namespaces must be allowed", err)
	}
	return string(output), err
}

// relayIfAsked does not return in the process that schedulerMetrics starts.
// That is the first of its PID namespace, so the scheduler ends with it.
func relayIfAsked() {
	if len(os.Args) != 2 || os.Args[1] != relayArgument || os.Args[0] != firstProgram {
		return
	}
	if err := relay(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func relay() error {
	// Capabilities belong to a thread, and the scheduler is to inherit none.
	runtime.LockOSThread()
	if err := errors.Join(raiseLoopback(), unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0)); err != nil {
		return err
	}
	ended := make(chan error, 1)
	cmd := exec.Command(secondProgram, "--master=https://127.0.0.1:1", "--leader-elect=false",
		"--bind-address=127.0.0.1", "--secure-port=10259", "--authorization-always-allow-paths=/metrics")
	cmd.Stderr = os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { ended <- cmd.Wait() }()

	// The scheduler makes up its certificate, and nothing else is in this network.
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	for {
		select {
		case err := <-ended:
			return errors.Join(errors.New("kube-scheduler ended"), err)
		case <-time.After(100 * time.Millisecond):
		}
		if response, err := client.Get("https://127.0.0.1:10259/metrics"); err == nil {
			metrics, err := io.ReadAll(response.Body)
			// The scheduler's log shares our output, and must not cut into a line.
			_, _ = cmd.Process.Kill(), <-ended
			fmt.Printf("\n%s", metrics)
			return errors.Join(err, response.Body.Close())
		}
	}
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
