package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/upgradecheck/kubectl-upgradecheck/pkg/checks"
	"github.com/upgradecheck/kubectl-upgradecheck/test/harness"
)

const ordinaryManifest = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-%[1]d
  namespace: team-%[2]d
  labels: {app: app-%[1]d, tier: web}
spec:
  replicas: 2
  selector:
    matchLabels: {app: app-%[1]d}
  template:
    metadata:
      labels: {app: app-%[1]d}
    spec:
      containers:
      - name: app
        image: registry.example.com/app:1.%[1]d
        args: [--port=8080, --feature-gates=Own=true]
        env:
        - {name: LOG_LEVEL, value: info}
        ports:
        - containerPort: 8080
        resources:
          requests: {cpu: 100m, memory: 128Mi}
        readinessProbe:
          httpGet: {path: /healthz, port: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: app-%[1]d
  namespace: team-%[2]d
spec:
  selector: {app: app-%[1]d}
  ports:
  - {port: 80, targetPort: 8080}
`

const nodeManifest = `apiVersion: v1
kind: ConfigMap
metadata:
  name: node-%[1]d
  namespace: team-%[2]d
data:
  config.yaml: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    featureGates:
      AppArmor: true
`

// blockerEvery is how many manifests there are for each one that holds a blocker.
const blockerEvery = 100

func manifestAt(i int) string {
	if i%blockerEvery == 0 {
		return fmt.Sprintf(nodeManifest, i, i/50)
	}
	return fmt.Sprintf(ordinaryManifest, i, i/50)
}

func manifestFolder(b *testing.B, count int) string {
	b.Helper()
	root := b.TempDir()
	for i := range count {
		dir := filepath.Join(root, fmt.Sprint("team-", i/50))
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".yaml")), []byte(manifestAt(i)), 0o600)); err != nil {
			b.Fatal(err)
		}
	}
	return root
}

// auditFiles times one audit, checks that it found every blocker, and gives its process's state.
func auditFiles(b *testing.B, path string, manifests int) (time.Duration, *os.ProcessState) {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), harness.Plugin(b), "-f", path, "--target-version", "1.33", "-o", "json")
	start := time.Now()
	result := harness.Run(b, cmd)
	took := time.Since(start)
	var report checks.Report
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil {
		b.Fatal(result)
	}
	if got, want := report.Count(checks.Blocker), (manifests+blockerEvery-1)/blockerEvery; got != want {
		b.Fatalf("%d blockers, want %d", got, want)
	}
	return took, cmd.ProcessState
}

// yardstick runs pluto on a folder or, without pluto on PATH, decodes each file once.
func yardstick(b *testing.B, root string) (name string, took time.Duration) {
	b.Helper()
	start := time.Now()
	if pluto, err := exec.LookPath("pluto"); err == nil {
		harness.Run(b, exec.CommandContext(b.Context(), pluto, "detect-files", "-d", root)).OK(b)
		return "pluto", time.Since(start)
	}
	files, _ := filepath.Glob(filepath.Join(root, "*", "*.yaml"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		for decoder := yaml.NewDecoder(bytes.NewReader(content)); err == nil; {
			err = decoder.Decode(new(any))
		}
		if !errors.Is(err, io.EOF) {
			b.Fatal(err)
		}
	}
	return "decode", time.Since(start)
}

// BenchmarkFiles holds a folder's audit against pluto's, and against a folder ten times as large.
func BenchmarkFiles(b *testing.B) {
	const manifests, runs = 2000, 5
	small, large := manifestFolder(b, manifests), manifestFolder(b, 10*manifests)
	var ours, theirs, tenfold []time.Duration
	var name string
	for b.Loop() {
		for range runs { // in turns, so that all three meet the same load
			took, _ := auditFiles(b, small, manifests)
			ours = append(ours, took)
			name, took = yardstick(b, small)
			theirs = append(theirs, took)
			took, _ = auditFiles(b, large, 10*manifests)
			tenfold = append(tenfold, took)
		}
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	b.ReportMetric(median(ours), "s/2000")
	b.ReportMetric(median(ours)/median(theirs), "x-"+name)
	b.ReportMetric(median(tenfold)/median(ours), "x-for-10x-input")
}
