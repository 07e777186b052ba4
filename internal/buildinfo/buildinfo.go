// Package buildinfo tells which build of the project is running.
package buildinfo

import "runtime/debug"

// version is set by release builds, with -ldflags -X.
var version string

// Version is the release's version, else the module version that `go install` recorded, else "devel".
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
