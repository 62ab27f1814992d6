package bundle

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, not %q", err, want)
	}
}

func TestTheFirstManifestStillOpens(t *testing.T) {
	u, err := Open(os.DirFS("testdata/version1"))
	must(t, err)
	about := About{"0.1.0", "windows/amd64", "SmolLM2-135M-Instruct", []string{"runtime.txt"}}
	if !reflect.DeepEqual(u.About, about) || len(u.Files) != 2 || u.Faults() != nil {
		t.Errorf("got %+v, %v", u, u.Faults())
	}
	for text, want := range map[string]string{
		`{"version": 2, "files": {}}`: "upgrade darn",
		`{"name": "an app"}`:          "not a bundle's",
		"{":                           "cannot be read",
	} {
		_, err := Open(fstest.MapFS{manifestFile: {Data: []byte(text)}})
		says(t, err, want)
	}
}

func TestAZipUnpacksWhole(t *testing.T) {
	var b Bundle
	must(t, b.Add(".", fstest.MapFS{"a/é b.in": {Data: []byte("1"), Mode: 0o600}, "cc": {Mode: 0o700}}, "."))
	must(t, b.AddProgram("darn.exe", "bundle.go"))
	file := filepath.Join(t.TempDir(), "a.zip")
	must(t, b.Write(t.Context(), file, newZip))
	z, err := zip.OpenReader(file)
	must(t, err)
	defer z.Close()
	modes := map[string]string{}
	for _, f := range z.File {
		modes[f.Name] = f.Mode().String()
	}
	want := map[string]string{
		"darn/":              "drwxr-xr-x",
		"darn/a/":            "drwxr-xr-x",
		"darn/a/é b.in":      "-rw-r--r--",
		"darn/cc":            "-rwxr-xr-x",
		"darn/darn.exe":      "-rwxr-xr-x",
		"darn/manifest.json": "-rw-r--r--",
	}
	if !reflect.DeepEqual(modes, want) {
		t.Errorf("got %v", modes)
	}
	unpacked, err := fs.Sub(z, folder)
	must(t, err)
	u, err := Open(unpacked)
	if must(t, err); len(u.Files) != 3 || u.Faults() != nil {
		t.Errorf("got %+v, %v", u, u.Faults())
	}
}

func TestAFailedWriteKeepsTheOldArchive(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.tar.gz")
	must(t, os.WriteFile(file, []byte("old"), 0o600))
	var b Bundle
	must(t, b.AddProgram("darn", "absent"))
	says(t, b.Write(t.Context(), file, newTar), "absent")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	says(t, (&Bundle{}).Write(cancelled, file, newTar), "canceled")
	left, _ := os.ReadDir(filepath.Dir(file))
	if text, _ := os.ReadFile(file); string(text) != "old" || len(left) != 1 {
		t.Errorf("got %q among %v", text, left)
	}
}

func TestNamesThatWouldClashAreRefused(t *testing.T) {
	for _, pair := range [][2]string{
		{"a", "a"}, {"a", "A"}, {"a", "a/b"}, {"a/b", "a"}, {"a/b", "A/c"}, {"a", "manifest.json"},
	} {
		var b Bundle
		must(t, b.AddPath(pair[0], "bundle.go"))
		says(t, b.AddPath(pair[1], "bundle.go"), "would take the place")
	}
	says(t, (&Bundle{}).Add(".", fstest.MapFS{"pipe": {Mode: fs.ModeNamedPipe}}, "."), "not an ordinary file")
}

func TestThePiecesMustBelongTogether(t *testing.T) {
	built := func(path, revision string) *debug.BuildInfo {
		return &debug.BuildInfo{Path: path, Settings: []debug.BuildSetting{
			{Key: "GOOS", Value: "windows"},
			{Key: "GOARCH", Value: "amd64"},
			{Key: "vcs.revision", Value: revision},
		}}
	}
	_, err := compare("x", built("other", "a"), built("darn", "a"))
	says(t, err, "not a darn binary")
	_, err = compare("x", built("darn", "b"), built("darn", "a"))
	says(t, err, "from one release")
	target, err := compare("x", built("darn", "a"), built("darn", ""))
	must(t, err)

	vsix, err := os.Create(filepath.Join(t.TempDir(), "a.vsix"))
	must(t, err)
	z := zip.NewWriter(vsix)
	manifest := `<PackageManifest xmlns="x"><Metadata>` +
		`<Identity Id="darn" TargetPlatform="win32-x64"/></Metadata></PackageManifest>`
	contents := fstest.MapFS{"extension.vsixmanifest": {Data: []byte(manifest)}}
	must(t, errors.Join(z.AddFS(contents), z.Close(), vsix.Close()))
	must(t, target.Takes(vsix.Name()))
	says(t, Target{"darwin", "arm64"}.Takes(vsix.Name()),
		"is for win32-x64, and the binary needs the extension for darwin-arm64")
}
