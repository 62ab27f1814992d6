//go:build unix

package cpp

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/crash"
	"darn/analysis/execution"
	"darn/analysis/syntax"
)

// crashMark ends a line of testdata/crashes.cpp that crashes. It has the case's number, "sanitized" if only the
// sanitizers can see it, the code, a part of the explanation, and perhaps a value.
var crashMark = regexp.MustCompile(`// (\d+) (sanitized )?([a-z-]+): ([^|]+?)(?: \| (.+?)=(.+))?$`)

const withLibCXX = `exec clang++-19 --no-default-config --target="$(gcc -dumpmachine)" --sysroot=/ \
	--gcc-toolchain=/usr -stdlib=libc++ -stdlib++-isystem /usr/lib/llvm-14/include/c++/v1 "$@"`

func TestCrashes(t *testing.T) {
	t.Run("sanitized", func(t *testing.T) {
		testCrashes(t, `exec g++ "$@"`, func([]string) bool { return true })
	})
	t.Run("bare", func(t *testing.T) {
		const script = `case "$*" in *-fsanitize*) exit 1;; esac; exec g++ "$@"`
		testCrashes(t, script, func(mark []string) bool { return mark[2] == "" })
	})
	// This libc++ is too old to check an index, so it is tried on its exceptions and on showing its containers.
	t.Run("libc++", func(t *testing.T) {
		testCrashes(t, withLibCXX, func(mark []string) bool { return slices.Contains(strings.Fields("4 7 9 10 18"), mark[1]) })
	})
}

// testCrashes tries the wanted cases with a script for a compiler.
func testCrashes(t *testing.T, script string, isWanted func(mark []string) bool) {
	options := compiler.Options{Command: []string{filepath.Join(t.TempDir(), "c++")}}
	if err := os.WriteFile(options.Command[0], []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Parallel()
	text, err := os.ReadFile("testdata/crashes.cpp")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	file, err := syntax.Named("cpp").Parse(analysis.ByteOrderMark + strings.Join(lines, "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	target := execution.Target{Path: filepath.Join(t.TempDir(), "main.cpp"), File: file, Compiler: options}
	program, err := execution.Build(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	if found, err := program.Replay(t.Context(), execution.Input{Text: "0"}, time.Minute); found != nil || err != nil {
		t.Errorf("a run that goes well gives %+v, %v", found, err)
	}
	for number, line := range lines {
		mark := crashMark.FindStringSubmatch(line)
		if mark == nil || !isWanted(mark) {
			continue
		}
		limit := time.Minute
		if mark[3] == string(crash.EndlessLoop) {
			limit = 300 * time.Millisecond
		}
		found, err := program.Replay(t.Context(), execution.Input{Text: mark[1] + " x"}, limit)
		if err != nil || found == nil || len(found.Calls) == 0 {
			t.Errorf("case %s gives %+v, %v", mark[1], found, err)
			continue
		}
		words := crashWords.Explain(*found)
		hasValue := mark[5] == "" || slices.ContainsFunc(found.Values, func(v crash.Value) bool {
			return v.Name == mark[5] && v.Text == mark[6]
		})
		if found.Calls[0].Line != number || words.Code != mark[3] || !strings.Contains(words.Text, mark[4]) || !hasValue {
			t.Errorf("case %s gives %s, %q, for %+v", mark[1], words.Code, words.Text, found)
		}
	}
}
