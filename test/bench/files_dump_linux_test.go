package bench

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// BenchmarkFilesDump audits 200 MB in the shape of `kubectl get -A -o yaml`.
func BenchmarkFilesDump(b *testing.B) {
	const size = 200 << 20
	var dump bytes.Buffer
	dump.WriteString("apiVersion: v1\nitems:\n")
	manifests := 0
	for ; dump.Len() < size; manifests++ {
		// Few of a real dump's objects are findings.
		manifest := fmt.Sprintf(ordinaryManifest, manifests, manifests/50)
		if manifests < 10*blockerEvery {
			manifest = manifestAt(manifests)
		}
		for object := range strings.SplitSeq(manifest, "---\n") {
			dump.WriteString("- " + strings.ReplaceAll(strings.TrimSpace(object), "\n", "\n  ") + "\n")
		}
	}
	dump.WriteString("kind: List\n")
	file := filepath.Join(b.TempDir(), "dump.yaml")
	if err := os.WriteFile(file, dump.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		took, state := auditFiles(b, file, 10*blockerEvery)
		b.ReportMetric(took.Seconds(), "s")
		b.ReportMetric((state.UserTime() + state.SystemTime()).Seconds(), "cpu-s")
		if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
			b.ReportMetric(float64(usage.Maxrss<<10)/size, "x-size-in-memory")
		}
	}
}
