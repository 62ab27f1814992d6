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

func TestCrashes(t *testing.T) {
	bare := filepath.Join(t.TempDir(), "c++")
	script := "#!/bin/sh\ncase \"$*\" in *-fsanitize*) exit 1;; esac\nexec g++ \"$@\"\n"
	if err := os.WriteFile(bare, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Run("sanitized", func(t *testing.T) { testCrashes(t, compiler.Options{Command: []string{"g++"}}, true) })
	t.Run("bare", func(t *testing.T) { testCrashes(t, compiler.Options{Command: []string{bare}}, false) })
}

func testCrashes(t *testing.T, options compiler.Options, isSanitized bool) {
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
		if mark == nil || mark[2] != "" && !isSanitized {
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
