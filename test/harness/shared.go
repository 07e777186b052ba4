package harness

import (
	"os"
	"sync"
	"testing"
)

var shared struct {
	sync.Mutex
	clusters map[string]*Cluster
}

// Main runs a package's tests and then stops its shared clusters. Call it from TestMain.
func Main(m *testing.M) {
	shared.clusters = map[string]*Cluster{}
	code := m.Run()
	for _, c := range shared.clusters {
		c.Stop()
	}
	os.Exit(code)
}

// SharedCluster is the package's one cluster of a release, started on first use with no options.
// A test must take away what it adds: [User.ApplyForTest] and [Cluster.AddNode] do.
func SharedCluster(t testing.TB, release string) *Cluster {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.clusters == nil {
		t.Fatal("SharedCluster needs a TestMain that calls harness.Main")
	}
	if shared.clusters[release] == nil {
		c, err := NewCluster(release, Options{})
		must(t, err)
		shared.clusters[release] = c
	}
	return shared.clusters[release]
}
