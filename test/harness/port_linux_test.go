package harness

import (
	"errors"
	"fmt"
	"net"
	"syscall"
	"testing"
)

// With ports that are merely free, these numbers give dozens of collisions.
func TestReservedPortsGoToNobodyElse(t *testing.T) {
	reserved := map[int]bool{}
	claim := func(what string, address net.Addr) {
		if port := address.(*net.TCPAddr).Port; reserved[port] {
			t.Fatalf("%s got the reserved port %d", what, port)
		}
	}
	for range 300 {
		port := ReservePort(t)
		claim("a second reservation", &net.TCPAddr{Port: port})
		reserved[port] = true
	}
	for range 2000 {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		conn, err := net.Dial("tcp", listener.Addr().String())
		must(t, err)
		listener.Close()
		conn.Close()
		claim("a listener", listener.Addr())
		claim("a connection", conn.LocalAddr())
	}
}

func TestAReservedPortServesAndRefusesInTurn(t *testing.T) {
	address := fmt.Sprint("127.0.0.1:", ReservePort(t))
	for range 2 {
		if _, err := net.Dial("tcp", address); !errors.Is(err, syscall.ECONNREFUSED) {
			t.Fatalf("with no server: %v", err)
		}
		listener, err := net.Listen("tcp", address)
		must(t, err)
		conn, err := net.Dial("tcp", address)
		must(t, err)
		conn.Close()
		listener.Close()
	}
}
