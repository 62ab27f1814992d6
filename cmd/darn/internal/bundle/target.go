package bundle

import (
	"archive/zip"
	"debug/buildinfo"
	"encoding/xml"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
)

// Target is the platform that a binary was built for.
type Target struct{ OS, Arch string }

func (t Target) String() string { return t.OS + "/" + t.Arch }

// TargetOf reads a binary without running it. It must be the same program as this one, and of the same
// revision if both know theirs, because this one chooses the runtime and the backbone that go with it.
func TargetOf(binary string) (Target, error) {
	theirs, err := buildinfo.ReadFile(binary)
	if err != nil {
		return Target{}, fmt.Errorf("%s is not a darn binary: %w", binary, err)
	}
	ours, _ := debug.ReadBuildInfo() // which every build of a module has
	return compare(binary, theirs, ours)
}

func compare(binary string, theirs, ours *debug.BuildInfo) (Target, error) {
	if theirs.Path != ours.Path {
		return Target{}, fmt.Errorf("%s is not a darn binary, but %s", binary, theirs.Path)
	}
	if a, b := setting(theirs, "vcs.revision"), setting(ours, "vcs.revision"); a != "" && b != "" && a != b {
		const format = "%s was built from revision %.12s, and this darn from %.12s; take both from one release"
		return Target{}, fmt.Errorf(format, binary, a, b)
	}
	return Target{setting(theirs, "GOOS"), setting(theirs, "GOARCH")}, nil
}

func setting(info *debug.BuildInfo, key string) string {
	for _, s := range info.Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

// Takes fails unless a file is a VS Code extension that can be installed on the target.
func (t Target) Takes(vsix string) error {
	var manifest struct {
		Identity struct {
			Platform string `xml:"TargetPlatform,attr"`
		} `xml:"Metadata>Identity"`
	}
	z, err := zip.OpenReader(vsix)
	if err == nil {
		defer z.Close()
		err = read(z, "extension.vsixmanifest", func(content io.Reader, _ int64) error {
			return xml.NewDecoder(content).Decode(&manifest)
		})
	}
	if err != nil {
		return fmt.Errorf("%s is not a VS Code extension: %w", vsix, err)
	}
	want := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(t.OS + "-" + t.Arch)
	if got := manifest.Identity.Platform; got != "" && got != want {
		return fmt.Errorf("%s is for %s, and the binary needs the extension for %s", vsix, got, want)
	}
	return nil
}
