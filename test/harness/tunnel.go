package harness

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

// The API server will not proxy to a loopback address, and a test without root has no other. So it is
// given an egress selector, as on clusters that use Konnectivity: every connection to a node or a
// Service comes to a socket here, and is served in this process or refused.
const egressConfig = `apiVersion: apiserver.k8s.io/v1beta1
kind: EgressSelectorConfiguration
egressSelections:
- name: cluster
  connection: {proxyProtocol: HTTPConnect, transport: {uds: {udsName: %q}}}
`

type tunnel struct {
	configFile string
	front      *http.Server // takes the API server's CONNECT requests
	kubelets   *http.Server // serves every stand-in
	accepted   *connListener
	routes     sync.Map // host:port to func(net.Conn)
	addresses  atomic.Uint32
}

func startTunnel(dir string) (*tunnel, error) {
	socket := filepath.Join(dir, "egress.sock")
	tn := &tunnel{configFile: filepath.Join(dir, "egress.yaml")}
	if err := os.WriteFile(tn.configFile, fmt.Appendf(nil, egressConfig, socket), 0o644); err != nil {
		return nil, err
	}
	cert, err := tls.LoadX509KeyPair(filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key"))
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return nil, err
	}
	tn.accepted = &connListener{addr: listener.Addr(), conns: make(chan net.Conn), closed: make(chan struct{})}
	tn.front = &http.Server{Handler: http.HandlerFunc(tn.connect)}
	tn.kubelets = &http.Server{
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{cert}},
		ErrorLog:  log.New(io.Discard, "", 0),
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, standInKey{}, conn.(*tls.Conn).NetConn().(standInConn).standIn)
		},
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			r.Context().Value(standInKey{}).(*StandIn).serve(w, r)
		}),
	}
	go func() { _ = tn.front.Serve(listener) }()
	go func() { _ = tn.kubelets.ServeTLS(tn.accepted, "", "") }()
	return tn, nil
}

func (tn *tunnel) connect(w http.ResponseWriter, r *http.Request) {
	serve, ok := tn.routes.Load(r.Host)
	if !ok {
		http.Error(w, "connection refused", http.StatusServiceUnavailable)
		return
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n")
	serve.(func(net.Conn))(conn)
}

func (tn *tunnel) close() {
	if tn != nil {
		tn.front.Close()
		tn.kubelets.Close()
	}
}

// Route sends the API server's connections to address, such as a Service's cluster IP and port, to
// the loopback ports in turn, until the test ends.
func (c *Cluster) Route(t testing.TB, address string, ports ...int) {
	var turn atomic.Uint32
	c.tunnel.routes.Store(address, func(conn net.Conn) {
		port := ports[int(turn.Add(1))%len(ports)]
		splice(conn, func() (net.Conn, error) { return net.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", port)) })
	})
	t.Cleanup(func() { c.tunnel.routes.Delete(address) })
}

// splice copies between client and a new connection until either closes.
func splice(client net.Conn, dial func() (net.Conn, error)) {
	defer client.Close()
	server, err := dial()
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		server.Close()
	}()
	_, _ = io.Copy(client, server)
}

type standInKey struct{}

type standInConn struct {
	net.Conn
	standIn *StandIn
}

// connListener accepts the connections that are handed to it.
type connListener struct {
	addr   net.Addr
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *connListener) hand(conn net.Conn) {
	select {
	case l.conns <- conn:
	case <-l.closed:
		conn.Close()
	}
}

func (l *connListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *connListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *connListener) Addr() net.Addr { return l.addr }
