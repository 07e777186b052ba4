package harness

import (
	"fmt"
	"os"
	"syscall"
)

// reservePort binds a loopback port without listening on it. While that socket is open, Linux gives the
// port to no connection and no ":0" listener, yet lets a server that names it listen with SO_REUSEADDR,
// as every Go server does. A port that is only found free can be taken before its server starts.
func reservePort() (port int, release func(), err error) {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return 0, nil, fmt.Errorf("reserving a port: %w", err)
	}
	file := os.NewFile(uintptr(socket), "reserved port")
	if port, err = bindAnyPort(socket); err != nil {
		file.Close()
		return 0, nil, fmt.Errorf("reserving a port: %w", err)
	}
	return port, func() { file.Close() }, nil
}

func bindAnyPort(socket int) (int, error) {
	if err := syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1); err != nil {
		return 0, err
	}
	if err := syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		return 0, err
	}
	address, err := syscall.Getsockname(socket)
	if err != nil {
		return 0, err
	}
	return address.(*syscall.SockaddrInet4).Port, nil
}
