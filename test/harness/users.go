package harness

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// As is one of Options.Users.
func (c *Cluster) As(t testing.TB, name string) *User {
	t.Helper()
	token, ok := c.tokens[name]
	if !ok {
		t.Fatalf("user %q is not in Options.Users", name)
	}
	user, err := c.newUser(name, token, c.network.hostPort)
	must(t, err)
	return user
}

// ServiceAccount acts as a service account, which is created if it is missing. It is also the way to
// get a user without rights on a shared cluster.
func (c *Cluster) ServiceAccount(t testing.TB, namespace, name string) *User {
	t.Helper()
	accounts := c.Client.CoreV1().ServiceAccounts(namespace)
	_, err := accounts.Create(t.Context(), &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	if !apierrors.IsAlreadyExists(err) {
		must(t, err)
	}
	request, err := accounts.CreateToken(t.Context(), name, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	must(t, err)
	user, err := c.newUser(name, request.Status.Token, c.network.hostPort)
	must(t, err)
	return user
}

func (c *Cluster) newUser(name, token string, port int) (*User, error) {
	server := fmt.Sprintf("https://127.0.0.1:%d", port)
	user := &User{
		Kubeconfig: c.path("kubeconfig-" + strings.ToLower(rand.Text())),
		Config: &rest.Config{Host: server, BearerToken: token, TLSClientConfig: rest.TLSClientConfig{CAData: c.ca},
			QPS: -1, WarningHandler: rest.NoWarnings{}},
		cluster: c,
	}
	err := clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: "test",
		Clusters:       map[string]*clientcmdapi.Cluster{"test": {Server: server, CertificateAuthorityData: c.ca}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{"test": {Cluster: "test", AuthInfo: name}},
	}, user.Kubeconfig)
	if err != nil {
		return nil, err
	}
	user.Client, err = kubernetes.NewForConfig(user.Config)
	return user, err
}
