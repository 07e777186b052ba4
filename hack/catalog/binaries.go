package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/upgradecheck/kubectl-upgradecheck/internal/release"
	"github.com/upgradecheck/kubectl-upgradecheck/test/harness"
)

const (
	kubeadm   = "kubeadm"
	kubelet   = "kubelet"
	apiServer = "kube-apiserver"
	scheduler = "kube-scheduler"
)

// binaries is a folder with one release's programs.
type binaries string

func (b binaries) path(program string) string { return filepath.Join(string(b), program) }

// output is all that a program prints. It must exit 0.
func (b binaries) output(program string, args ...string) (string, error) {
	output, err := runIsolated(b.path(program), args...)
	if err != nil {
		return output, fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, output)
	}
	return output, nil
}

func (b binaries) ask(component string, flags ...string) (harness.Verdict, error) {
	return harness.AskBinary(b.path(component), component, harness.Question{Flags: flags})
}

// version is the release that all the programs are from.
func (b binaries) version() (release.Version, error) {
	printed, err := b.output(kubeadm, "version", "--output=short")
	if err != nil {
		return release.Version{}, err
	}
	version := lastWord(printed)
	for _, component := range release.Components {
		printed, err := b.output(component, "--version")
		if err != nil {
			return release.Version{}, err
		}
		if own := lastWord(printed); own != version {
			return release.Version{}, fmt.Errorf("%s is %s, but kubeadm is %s: the binaries must be of one release", component, own, version)
		}
	}
	return release.ParseVersion(version)
}

// lastWord skips what a program logs before it answers.
func lastWord(printed string) string {
	printed = strings.TrimSpace(printed)
	return printed[strings.LastIndexAny(printed, " \n")+1:]
}

// examine reads every table. What is known only suggests names to ask about, and dependencies.
func (b binaries) examine(known release.Facts) (examined, error) {
	type table = map[string]release.Fact
	help := map[string]string{}
	for _, component := range release.Components {
		var err error
		if help[component], err = b.output(component, "--help"); err != nil {
			return examined{}, err
		}
	}
	readers := map[release.Table]func(known table) (table, error){
		release.Gates:            func(known table) (table, error) { return b.gates(help, known) },
		release.AdmissionPlugins: func(known table) (table, error) { return b.admissionPlugins(help[apiServer], known) },
		release.KubeadmGates:     b.kubeadmGates,
		release.KubeletFields:    func(table) (table, error) { return kubeletFields(b.path(kubelet)) },
	}
	for _, component := range release.Components {
		readers[release.Flags(component)] = func(table) (table, error) { return b.flags(component, help[component]) }
	}
	facts, err := inParallel(release.Tables(), func(name release.Table) (table, error) { return readers[name](known[name]) })
	return examined{facts: facts, source: release.FromBinary, notes: []string{requirementsNote}}, err
}

// inParallel maps each key to its answer. An error names its key.
func inParallel[K ~string, V any](keys []K, answer func(K) (V, error)) (map[K]V, error) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var mu sync.Mutex
	answers := map[K]V{}
	for _, key := range keys {
		group.Go(func() error {
			value, err := answer(key)
			if err != nil {
				return fmt.Errorf("%s: %w", key, err)
			}
			mu.Lock()
			defer mu.Unlock()
			answers[key] = value
			return nil
		})
	}
	return answers, group.Wait()
}
