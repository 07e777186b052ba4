package harness

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

var builds sync.Map

// The folder is looked up before any test can change directory.
var root, errRoot = findRoot()

// Root is the repository's top folder.
func Root(t testing.TB) string {
	t.Helper()
	must(t, errRoot)
	return root
}

func findRoot() (string, error) {
	dir, err := os.Getwd()
	for err == nil {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			err = errors.New("tests must run inside the repository")
		}
		dir = filepath.Dir(dir)
	}
	return "", err
}

// Plugin is the path of kubectl-upgradecheck, built from the working tree.
func Plugin(t testing.TB) string {
	t.Helper()
	return Build(t, "kubectl-upgradecheck")
}

// Build builds a command under cmd/, once per test process, and returns its path.
func Build(t testing.TB, command string) string {
	t.Helper()
	once, _ := builds.LoadOrStore(command, sync.OnceValues(func() (string, error) { return build(command) }))
	path, err := once.(func() (string, error))()
	must(t, err)
	return path
}

// build always writes to one place, so that go skips the link when another test package has done it.
func build(command string) (string, error) {
	cache, err := cacheDir()
	if err := errors.Join(err, errRoot, statSources()); err != nil {
		return "", err
	}
	dir := filepath.Join(cache, fmt.Sprintf("build-%.6x", sha256.Sum256([]byte(root))))
	unlock, err := lockFile(dir + ".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	path := filepath.Join(dir, command)
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./cmd/"+command)
	cmd.Dir = root
	return path, run(cmd)
}

// statSources tells `go test`, which notes the folders that a test lists, that its cached result
// depends on the product's source.
func statSources() error {
	var errs []error
	for _, dir := range []string{"cmd", "internal", "pkg"} {
		errs = append(errs, filepath.WalkDir(filepath.Join(root, dir), func(string, fs.DirEntry, error) error { return nil }))
	}
	return errors.Join(errs...)
}
