//go:build e2e

package harness

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// startPrivateNetwork makes a network namespace with no way out. In it the API server listens on the
// address and port of the kubernetes Service; tests reach it through a forwarded loopback port.
func startPrivateNetwork(t testing.TB) network {
	t.Helper()
	holder := Start(t, exec.Command("unshare", "--net", "sh", "-ec",
		fmt.Sprintf("ip link set lo up; ip addr add %s/32 dev lo; ip addr add %s/32 dev lo; echo ready; exec sleep infinity", hostAddress, serviceIP)))
	must(t, holder.await(func() error {
		if log := holder.Log(); !strings.Contains(log, "ready") {
			return fmt.Errorf("no network namespace yet: %s", log)
		}
		return nil
	}))
	namespace := fmt.Sprintf("/proc/%d/ns/net", holder.Pid())

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go splice(conn, func() (net.Conn, error) { return dialIn(namespace, "127.0.0.1:443") })
		}
	}()
	return network{
		enter: []string{"nsenter", "--net=" + namespace},
		port:  443, hostPort: listener.Addr().(*net.TCPAddr).Port,
		apiServerFlags: []string{"--enable-aggregator-routing"},
	}
}

// dialIn opens a connection from inside a network namespace.
func dialIn(namespace, address string) (net.Conn, error) {
	target, err := os.Open(namespace)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	home, err := os.Open("/proc/thread-self/ns/net")
	if err != nil {
		return nil, err
	}
	defer home.Close()
	if err := unix.Setns(int(target.Fd()), unix.CLONE_NEWNET); err != nil {
		return nil, err
	}
	defer func() {
		if err := unix.Setns(int(home.Fd()), unix.CLONE_NEWNET); err != nil {
			panic(fmt.Sprintf("a thread is stuck in %s: %v", namespace, err))
		}
	}()
	return net.Dial("tcp", address)
}
