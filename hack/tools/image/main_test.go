package main

import (
	"archive/tar"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

func TestPushGivesEachPlatformItsOwnBinaries(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	o := options{
		binaries: t.TempDir(), licence: "../../../LICENSE", platforms: []string{"linux/amd64", "linux/arm64"},
		tag: strings.TrimPrefix(server.URL, "http://") + "/upgradecheck:v1",
	}
	for _, platform := range o.platforms {
		check(t, os.MkdirAll(filepath.Join(o.binaries, platform), 0o755))
		for _, command := range []string{"webhook", "kubectl-upgradecheck"} {
			check(t, os.WriteFile(filepath.Join(o.binaries, platform, command), []byte(platform), 0o644))
		}
	}
	pushed, err := o.run()
	check(t, err)
	if again, _ := o.run(); again != pushed {
		t.Errorf("two builds gave %s and %s", pushed, again)
	}
	reference, err := name.ParseReference(pushed)
	check(t, err)
	for _, arch := range []string{"amd64", "arm64"} {
		image, err := remote.Image(reference, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch}))
		check(t, err)
		files := tar.NewReader(mutate.Extract(image))
		header, err := files.Next()
		check(t, err)
		if content, _ := io.ReadAll(files); header.Name != "webhook" || string(content) != "linux/"+arch {
			t.Errorf("%s: the first file is %s with %q", arch, header.Name, content)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
