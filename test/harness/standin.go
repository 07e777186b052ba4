package harness

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// The paths that a stand-in serves at first.
const (
	ConfigzPath = "/configz"
	CmdlinePath = "/debug/pprof/cmdline"
	MetricsPath = "/metrics"
)

// NewNode is a Ready Linux node, to be changed at will and given to [Cluster.AddNode].
func NewNode(name, kubeletVersion string) *corev1.Node {
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{
			corev1.LabelHostname: name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64",
		}},
		Status: corev1.NodeStatus{
			Conditions: []corev1.NodeCondition{{
				Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady",
				LastHeartbeatTime: metav1.Now(), LastTransitionTime: metav1.Now(),
			}},
			NodeInfo: corev1.NodeSystemInfo{
				KubeletVersion: kubeletVersion, OperatingSystem: "linux", Architecture: "amd64",
				OSImage: "Ubuntu 24.04.1 LTS", KernelVersion: "6.8.0-51-generic", ContainerRuntimeVersion: "containerd://2.1.4",
			},
		},
	}
}

// AddNode registers a Node with its status, until the test ends. The API server's proxy reaches the
// returned stand-in as that node's kubelet.
func (c *Cluster) AddNode(t testing.TB, node *corev1.Node) *StandIn {
	t.Helper()
	standIn, err := c.RegisterNode(t.Context(), node)
	must(t, err)
	t.Cleanup(func() {
		standIn.Stop()
		if c.apiServer.Exited() {
			return
		}
		if err := c.Client.CoreV1().Nodes().Delete(context.Background(), node.Name, metav1.DeleteOptions{}); !apierrors.IsNotFound(err) {
			must(t, err)
		}
	})
	return standIn
}

// RegisterNode is AddNode for a node that stays, and may be called from many goroutines.
func (c *Cluster) RegisterNode(ctx context.Context, node *corev1.Node) (*StandIn, error) {
	// 198.18.0.0/15 is reserved for benchmarks. The tunnel answers for it, so it is never dialled.
	n := c.tunnel.addresses.Add(1)
	ip := net.IPv4(198, 18+byte(n>>16), byte(n>>8), byte(n)).String()
	node = node.DeepCopy()
	node.Status.Addresses = append([]corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: ip}}, node.Status.Addresses...)
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = 10250

	s := &StandIn{handlers: map[string]http.Handler{}, stop: func() { c.tunnel.routes.Delete(ip + ":10250") }}
	s.Serve(ConfigzPath, `{"kubeletconfig":{"cgroupDriver":"systemd"}}`)
	s.SetFlags("--config=/var/lib/kubelet/config.yaml")
	s.Serve(MetricsPath, "# TYPE kubelet_cgroup_version gauge\nkubelet_cgroup_version 2\n")
	c.tunnel.routes.Store(ip+":10250", func(conn net.Conn) {
		s.mu.Lock()
		s.conns = append(s.conns, conn)
		s.mu.Unlock()
		c.tunnel.accepted.hand(standInConn{conn, s})
	})
	_, err := c.Client.CoreV1().Nodes().Create(ctx, node, metav1.CreateOptions{})
	return s, err
}

// StandIn answers for one node's kubelet over TLS, for tests of scale and faults. Unknown paths get 404.
type StandIn struct {
	mu       sync.Mutex
	handlers map[string]http.Handler
	delay    time.Duration
	requests []string
	conns    []net.Conn
	stop     func()
}

// SetConfig makes configz serve a KubeletConfiguration, given as YAML or JSON. No defaults are filled in.
func (s *StandIn) SetConfig(t testing.TB, config string) {
	t.Helper()
	asJSON, err := yaml.YAMLToJSON([]byte(config))
	must(t, err)
	s.Serve(ConfigzPath, fmt.Sprintf(`{"kubeletconfig":%s}`, asJSON))
}

// SetFlags makes the command line /usr/bin/kubelet and these flags.
func (s *StandIn) SetFlags(flags ...string) {
	s.Serve(CmdlinePath, strings.Join(append([]string{"/usr/bin/kubelet"}, flags...), "\x00"))
}

// Serve answers a path with a fixed body.
func (s *StandIn) Serve(path, body string) {
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
}

// Handle replaces a path's handler.
func (s *StandIn) Handle(path string, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[path] = handler
}

// SetDelay holds back every answer.
func (s *StandIn) SetDelay(delay time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.delay = delay
}

// Requests lists the paths asked for so far.
func (s *StandIn) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Stop makes the kubelet a dead one: its connections drop and new ones are refused.
func (s *StandIn) Stop() {
	s.stop()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, conn := range s.conns {
		conn.Close()
	}
}

func (s *StandIn) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	handler, delay := s.handlers[r.URL.Path], s.delay
	s.requests = append(s.requests, r.URL.Path)
	s.mu.Unlock()
	select {
	case <-time.After(delay):
	case <-r.Context().Done():
		return
	}
	if handler == nil {
		handler = http.NotFoundHandler()
	}
	handler.ServeHTTP(w, r)
}
