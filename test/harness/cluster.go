package harness

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

const (
	// The API server and the kubelet refuse loopback as a node's address. This one is reserved for documentation.
	hostAddress = "192.0.2.1"
	serviceCIDR = "10.96.0.0/16"
	serviceIP   = "10.96.0.1"
)

// Options change how a cluster starts.
type Options struct {
	// APIServerFlags come last, so they override the harness's own.
	APIServerFlags []string
	// Controllers also starts kube-controller-manager and kube-scheduler.
	Controllers bool
	// Users get a token and no rights; see [Cluster.As].
	Users []string
}

// Cluster is a real etcd and kube-apiserver. Its embedded User is the administrator.
type Cluster struct {
	*User
	// Dir holds the cluster's files and logs, and goes with it.
	Dir string

	release string
	options Options
	network network
	ca      []byte
	tokens  map[string]string
	etcdURL string
	tunnel  *tunnel
	// releasePort is nil in a private network, where no port is contested.
	releasePort func()

	etcd, apiServer *Process
	controllers     []*Process
}

// network says where a cluster's servers run.
type network struct {
	enter          []string // the command prefix that runs a program there
	port           int      // where the API server listens there
	hostPort       int      // where tests reach it on loopback
	apiServerFlags []string
}

// StartCluster starts a cluster that stops with the test.
func StartCluster(t testing.TB, release string, options Options) *Cluster {
	t.Helper()
	c, err := NewCluster(release, options)
	must(t, err)
	t.Cleanup(c.Stop)
	return c
}

// NewCluster starts a cluster that the caller must Stop. Its API server reaches nothing but the
// stand-ins of [Cluster.AddNode] and the routes of [Cluster.Route], whatever address a Node or Service has.
func NewCluster(release string, options Options) (*Cluster, error) {
	c, err := prepareCluster(release, options)
	if err != nil {
		return nil, err
	}
	if err := c.startOnLoopback(); err != nil {
		c.Stop()
		return nil, err
	}
	return c, nil
}

func prepareCluster(release string, options Options) (*Cluster, error) {
	// Not t.TempDir: a Unix socket's path must be short.
	dir, err := os.MkdirTemp("", "upgradecheck-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{Dir: dir, release: release, options: options, tokens: map[string]string{"admin": rand.Text()}}
	tokens := c.tokens["admin"] + ",admin,admin,system:masters\n"
	for _, user := range options.Users {
		c.tokens[user] = rand.Text()
		tokens += fmt.Sprintf("%s,%s,%s\n", c.tokens[user], user, user)
	}
	if err := os.WriteFile(c.path("tokens.csv"), []byte(tokens), 0o600); err != nil {
		return nil, err
	}
	c.ca, err = writeCertificate(dir, "localhost", "kubernetes.default.svc", hostAddress, serviceIP)
	return c, err
}

func (c *Cluster) startOnLoopback() (err error) {
	if c.tunnel, err = startTunnel(c.Dir); err != nil {
		return err
	}
	port, release, err := reservePort()
	if err != nil {
		return err
	}
	c.releasePort = release
	return c.start(network{port: port, hostPort: port, apiServerFlags: []string{
		"--bind-address=127.0.0.1",
		"--egress-selector-config-file=" + c.tunnel.configFile,
		// Without controllers no namespace has the default service account that this plugin wants.
		"--disable-admission-plugins=ServiceAccount",
	}})
}

func (c *Cluster) start(n network) (err error) {
	c.network = n
	if c.User, err = c.newUser("admin", c.tokens["admin"], n.hostPort); err != nil {
		return err
	}
	if err := c.startEtcd(); err != nil {
		return err
	}
	if err := c.startAPIServer(); err != nil || !c.options.Controllers {
		return err
	}
	return c.startControllers()
}

func (c *Cluster) startEtcd() error {
	etcd, err := etcdBinary()
	if err != nil {
		return err
	}
	// Sockets in the working directory, so that parallel clusters never race for a port.
	c.etcdURL = "unix://" + c.path("etcd:0")
	c.etcd, err = c.startServer("etcd", etcd, "--data-dir="+c.path("etcd"), "--unsafe-no-fsync",
		"--listen-client-urls=unix://etcd:0", "--advertise-client-urls=unix://etcd:0", "--listen-peer-urls=unix://etcd-peer:0")
	if err != nil {
		return err
	}
	return c.etcd.await(func() error {
		_, err := os.Stat(c.path("etcd:0"))
		return err
	})
}

func (c *Cluster) startAPIServer() error {
	binary, err := releaseBinary(c.release, "kube-apiserver")
	if err != nil {
		return err
	}
	flags := []string{
		"--etcd-servers=" + c.etcdURL, "--secure-port=" + strconv.Itoa(c.network.port), "--cert-dir=" + c.Dir,
		"--tls-cert-file=" + c.path("tls.crt"), "--tls-private-key-file=" + c.path("tls.key"),
		"--advertise-address=" + hostAddress, "--service-cluster-ip-range=" + serviceCIDR, "--allow-privileged",
		"--token-auth-file=" + c.path("tokens.csv"), "--authorization-mode=RBAC",
		"--service-account-key-file=" + c.path("tls.key"), "--service-account-signing-key-file=" + c.path("tls.key"),
		"--service-account-issuer=https://cluster.invalid", "--kubelet-preferred-address-types=InternalIP",
	}
	if before(c.release, "1.20") {
		flags = append(flags, "--insecure-port=0")
	}
	flags = append(append(flags, c.network.apiServerFlags...), c.options.APIServerFlags...)
	if c.apiServer, err = c.startServer("kube-apiserver", binary, flags...); err != nil {
		return err
	}
	return c.apiServer.await(func() error {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		for _, path := range []string{"/readyz", "/api/v1/namespaces/" + metav1.NamespaceSystem, "/api/v1/namespaces/default"} {
			if err := c.Client.RESTClient().Get().AbsPath(path).MaxRetries(0).Do(ctx).Error(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c *Cluster) startControllers() error {
	component, err := c.newUser("component", c.tokens["admin"], c.network.port)
	if err != nil {
		return err
	}
	for name, flags := range map[string][]string{
		"kube-controller-manager": {"--root-ca-file=" + c.path("tls.crt"), "--service-account-private-key-file=" + c.path("tls.key"),
			"--flex-volume-plugin-dir=" + c.path("flex")},
		"kube-scheduler": nil,
	} {
		binary, err := releaseBinary(c.release, name)
		if err != nil {
			return err
		}
		flags = append(flags, "--kubeconfig="+component.Kubeconfig, "--leader-elect=false", "--secure-port=0")
		if before(c.release, "1.23") {
			flags = append(flags, "--port=0")
		}
		p, err := c.startServer(name, binary, flags...)
		if err != nil {
			return err
		}
		c.controllers = append(c.controllers, p)
	}
	return nil
}

func (c *Cluster) startServer(name, binary string, args ...string) (*Process, error) {
	return start(c.path(name+".log"), c.command(binary, args...))
}

func (c *Cluster) command(binary string, args ...string) *exec.Cmd {
	line := append(append(append([]string{}, c.network.enter...), binary), args...)
	cmd := exec.Command(line[0], line[1:]...)
	cmd.Dir = c.Dir
	return cmd
}

func (c *Cluster) path(name string) string { return filepath.Join(c.Dir, name) }

// APIServer is the running kube-apiserver. Stop it for an outage.
func (c *Cluster) APIServer() *Process { return c.apiServer }

// RestartAPIServer starts the API server anew, as the given release, on the same port and data.
// Any flags replace Options.APIServerFlags.
func (c *Cluster) RestartAPIServer(t testing.TB, release string, flags ...string) {
	t.Helper()
	c.apiServer.Stop()
	c.release = release
	if len(flags) > 0 {
		c.options.APIServerFlags = flags
	}
	must(t, c.startAPIServer())
}

// Stop ends the cluster's processes and removes its files.
func (c *Cluster) Stop() {
	for _, p := range append(c.controllers, c.apiServer, c.etcd) {
		p.Stop()
	}
	c.tunnel.close()
	if c.releasePort != nil {
		c.releasePort()
	}
	_ = os.RemoveAll(c.Dir)
}

// User is one identity's way into a cluster.
type User struct {
	// Kubeconfig is a file whose current context, "test", is this user.
	Kubeconfig string
	// Config has no client-side rate limit.
	Config *rest.Config
	Client *kubernetes.Clientset

	cluster *Cluster
}
