package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// krewManifest names the fields that a release changes, and carries the others through.
type krewManifest struct {
	APIVersion string         `yaml:"apiVersion"`
	Kind       string         `yaml:"kind"`
	Metadata   map[string]any `yaml:"metadata"`
	Spec       struct {
		Version   string         `yaml:"version"`
		Platforms []krewPlatform `yaml:"platforms"`
		Rest      map[string]any `yaml:",inline"`
	} `yaml:"spec"`
}

type krewPlatform struct {
	Selector struct {
		MatchLabels struct{ OS, Arch string } `yaml:"matchLabels"`
	} `yaml:"selector"`
	URI    string         `yaml:"uri"`
	SHA256 string         `yaml:"sha256"`
	Bin    string         `yaml:"bin"`
	Rest   map[string]any `yaml:",inline"`
}

func (p krewPlatform) name() string {
	return p.Selector.MatchLabels.OS + "/" + p.Selector.MatchLabels.Arch
}

// readManifest returns the manifest of a version, cut down to the wanted platforms if there are any.
func readManifest(file, version string, wanted []string) (*krewManifest, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var m krewManifest
	if err := yaml.Unmarshal(text, &m); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	var known []string
	for i, p := range m.Spec.Platforms {
		known = append(known, p.name())
		m.Spec.Platforms[i].URI = strings.ReplaceAll(p.URI, m.Spec.Version, version)
	}
	m.Spec.Version = version
	for _, name := range wanted {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%s is not in %s, which has %s", name, file, strings.Join(known, ", "))
		}
	}
	if len(wanted) > 0 {
		m.Spec.Platforms = slices.DeleteFunc(m.Spec.Platforms, func(p krewPlatform) bool { return !slices.Contains(wanted, p.name()) })
	}
	return &m, nil
}

func (m *krewManifest) marshal() ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(m), encoder.Close())
	return out.Bytes(), err
}
