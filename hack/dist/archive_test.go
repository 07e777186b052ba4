package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The install tests cover .tar.gz from end to end; no test runs on Windows.
func TestZipIsReadableAndIgnoresFileTimes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "plugin.exe")
	build := func(modified time.Time) []byte {
		t.Helper()
		if err := os.WriteFile(file, []byte("binary"), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(file, modified, modified); err != nil {
			t.Fatal(err)
		}
		archive, err := pack("a.zip", []member{{file, 0o755}})
		if err != nil {
			t.Fatal(err)
		}
		return archive
	}
	archive := build(time.Now())
	if !bytes.Equal(archive, build(time.Now().Add(-time.Hour))) {
		t.Error("two builds differ")
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := fs.ReadFile(files, "plugin.exe"); string(content) != "binary" {
		t.Errorf("the archive holds %q (%v)", content, err)
	}
}

func TestManifestCoversSixPlatforms(t *testing.T) {
	const file = "../../plugins/krew.yaml"
	m, err := readManifest(file, "v1.2.3", nil)
	if err != nil || len(m.Spec.Platforms) != 6 {
		t.Fatalf("manifest %+v, error %v", m, err)
	}
	for _, p := range m.Spec.Platforms {
		windows := strings.HasPrefix(p.name(), "windows/")
		named := strings.Contains(p.URI, "/v1.2.3/kubectl-upgradecheck_v1.2.3_"+strings.ReplaceAll(p.name(), "/", "_")+".")
		if !named || strings.HasSuffix(p.URI, ".zip") != windows || strings.HasSuffix(p.Bin, ".exe") != windows {
			t.Errorf("%s: %s with %s", p.name(), p.URI, p.Bin)
		}
	}
	if _, err := readManifest(file, "v1.2.3", []string{"plan9/386"}); err == nil || !strings.Contains(err.Error(), "linux/amd64") {
		t.Errorf("an unknown platform gave %v", err)
	}
}
