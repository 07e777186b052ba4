// Command dist builds a release: archives, their checksums and the krew manifest, or the binaries of
// the container image. Run it from the repository's top folder, through `make dist` or `make image`.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

const (
	plugin          = "kubectl-upgradecheck"
	versionVariable = "github.com/upgradecheck/kubectl-upgradecheck/internal/buildinfo.version"
)

// A release is one version, built into one folder.
type release struct{ version, dir string }

func main() {
	var r release
	flag.StringVar(&r.version, "version", "", "the release's version, such as v1.2.3")
	flag.StringVar(&r.dir, "out", "dist", "the folder to write to")
	list := flag.String("platforms", "", "os/arch pairs, split by commas or spaces (default: all in plugins/krew.yaml)")
	image := flag.Bool("image", false, "build the image's binaries into OUT/OS/ARCH, and no archives")
	flag.Parse()

	platforms := strings.Fields(strings.ReplaceAll(*list, ",", " "))
	build := r.buildArchives
	if *image {
		build = r.buildImageBinaries
	}
	err := r.validate()
	if err == nil {
		err = build(platforms)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func (r release) validate() error {
	if _, err := version.ParseSemantic(r.version); err != nil || !strings.HasPrefix(r.version, "v") {
		return fmt.Errorf("version %q is not of the form v1.2.3, which krew requires", r.version)
	}
	return nil
}

func (r release) buildArchives(platforms []string) error {
	manifest, err := readManifest("plugins/krew.yaml", r.version, platforms)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	var checksums []byte
	for i := range manifest.Spec.Platforms {
		p := &manifest.Spec.Platforms[i]
		binary := filepath.Join(scratch, p.Bin)
		if err := r.compile(plugin, p.name(), binary); err != nil {
			return err
		}
		name := path.Base(p.URI)
		archive, err := pack(name, []member{{binary, 0o755}, {"plugins/kubectl_complete-upgradecheck", 0o755}, {"LICENSE", 0o644}})
		if err != nil {
			return err
		}
		if err := r.write(name, archive); err != nil {
			return err
		}
		p.SHA256 = fmt.Sprintf("%x", sha256.Sum256(archive))
		checksums = fmt.Appendf(checksums, "%s  %s\n", p.SHA256, name)
	}
	if err := r.write("checksums.txt", checksums); err != nil {
		return err
	}
	text, err := manifest.marshal()
	if err != nil {
		return err
	}
	return r.write("krew.yaml", text)
}

func (r release) buildImageBinaries(platforms []string) error {
	for _, platform := range platforms {
		if !strings.HasPrefix(platform, "linux/") {
			return fmt.Errorf("the image is for Linux only, not %s", platform)
		}
		for _, command := range []string{"webhook", plugin} {
			if err := r.compile(command, platform, filepath.Join(r.dir, platform, command)); err != nil {
				return err
			}
		}
	}
	return nil
}

// compile builds a static binary that depends on neither the checkout's path nor its git state.
func (r release) compile(command, platform, file string) error {
	goos, goarch, _ := strings.Cut(platform, "/")
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false",
		"-ldflags=-s -w -X "+versionVariable+"="+r.version, "-o", file, "./cmd/"+command)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch, "GOAMD64=v1", "GOARM64=v8.0")
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("building %s for %s: %w", command, platform, err)
	}
	return nil
}

func (r release) write(name string, content []byte) error {
	if err := os.MkdirAll(r.dir, 0o755); err != nil {
		return err
	}
	file := filepath.Join(r.dir, name)
	fmt.Println(file)
	return os.WriteFile(file, content, 0o644)
}
