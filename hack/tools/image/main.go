// Command image packs static binaries into a container image, with no Docker engine. `make image`
// and `make push` run it.
package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

type options struct {
	binaries, licence, version, tag, archive string
	platforms                                []string
}

func main() {
	var o options
	flag.StringVar(&o.binaries, "binaries", "", "a folder with OS/ARCH/webhook and OS/ARCH/kubectl-upgradecheck")
	flag.StringVar(&o.licence, "licence", "", "the licence file")
	flag.StringVar(&o.version, "version", "", "the version for the image's label")
	flag.StringVar(&o.tag, "tag", "", "the image's name, with registry and tag")
	flag.StringVar(&o.archive, "archive", "", "write one platform's image to this file; without it, push all platforms")
	platforms := flag.String("platforms", "", "os/arch pairs, split by commas or spaces")
	flag.Parse()
	o.platforms = strings.Fields(strings.ReplaceAll(*platforms, ",", " "))

	made, err := o.run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
	fmt.Println(made)
}

// run returns the archive's path, or the pushed image's name with its digest.
func (o options) run() (string, error) {
	// Strict, so that a name without a registry is not taken to mean Docker Hub.
	tag, err := name.NewTag(o.tag, name.StrictValidation)
	if o.archive != "" {
		tag, err = name.NewTag(o.tag)
	}
	if err != nil {
		return "", fmt.Errorf("%q is not of the form REGISTRY/NAME:TAG: %w", o.tag, err)
	}
	if len(o.platforms) == 0 || o.archive != "" && len(o.platforms) > 1 {
		return "", errors.New("an archive holds exactly one platform, and a push at least one")
	}
	index := mutate.IndexMediaType(empty.Index, types.DockerManifestList)
	for _, text := range o.platforms {
		platform, err := v1.ParsePlatform(text)
		if err != nil {
			return "", err
		}
		image, err := o.image(platform)
		if err != nil {
			return "", err
		}
		if o.archive != "" {
			return o.archive, tarball.WriteToFile(o.archive, tag, image)
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: platform}})
	}
	if err := remote.WriteIndex(tag, index, remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return "", err
	}
	digest, err := index.Digest()
	return fmt.Sprintf("%s@%s", o.tag, digest), err
}

func (o options) image(platform *v1.Platform) (v1.Image, error) {
	dir := filepath.Join(o.binaries, platform.OS, platform.Architecture)
	layer, err := layerOf(filepath.Join(dir, "webhook"), filepath.Join(dir, "kubectl-upgradecheck"), o.licence)
	if err != nil {
		return nil, err
	}
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: platform.OS, Architecture: platform.Architecture,
		RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: []string{"/webhook"},
			User:       "65532:65532", // numeric, so that a kubelet can verify runAsNonRoot
			Labels: map[string]string{
				"org.opencontainers.image.source":   "https://github.com/upgradecheck/kubectl-upgradecheck",
				"org.opencontainers.image.licenses": "Apache-2.0",
				"org.opencontainers.image.version":  o.version,
			},
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(image, layer)
}

// layerOf puts files at the root, with no time or owner, so that two builds give the same digest.
func layerOf(files ...string) (v1.Layer, error) {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if err := w.WriteHeader(&tar.Header{Name: filepath.Base(file), Mode: 0o555, Size: int64(len(content))}); err != nil {
			return nil, err
		}
		if _, err := w.Write(content); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(out.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
}
