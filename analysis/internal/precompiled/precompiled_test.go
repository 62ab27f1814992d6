package precompiled

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"darn/analysis/internal/toolchain"
)

func TestLeadingIncludes(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF/* a */\r\n// é\r\n#include <vector> // v\r\n\t# include<map>\r\nint n;": "map vector",
		"#include <map>\n#define N 1\n#include <set>\n":                                 "map",
		"#include <map>\n#include \"own.h\"\n#include <set>\n":                          "map",
		"#include <map>\n#include <../own.h>\n#include <set>\n":                         "map",
		"#include <map>\n// joined \\\n#include <set>\n":                                "map",
		"#include <map> #include <set>\n":                                               "",
		"/* a */ int n; /* b */\n#include <set>\n":                                      "",
		"/*\n#include <set>\n*/\n":                                                      "",
		"#if 0\n#include <set>\n#endif\n":                                               "",
	} {
		if got := strings.Join(leading(text), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoFileOfAProjectIsPrecompiled(t *testing.T) {
	project := t.TempDir()
	if err := os.WriteFile(filepath.Join(project, "string.h"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string]string{
		"-std=c++17 -Wall -D N=1 -I other -iquote . -lm -fmax-errors=5": "-std=c++17 -DN=1",
		"-I .":             "refused",
		"-isystem.":        "refused",
		"-include own.h":   "refused",
		"-fplugin=own.so":  "refused",
		"--sysroot=/other": "refused",
	} {
		kept, ok := forHeaders(strings.Fields(flags), project)
		got := strings.Join(kept, " ")
		if !ok {
			got = "refused"
		}
		if got != want {
			t.Errorf("%s: got %s", flags, got)
		}
	}
}

func headersFor(t *testing.T, flags ...string) *Headers {
	compiler, err := exec.LookPath("g++")
	if err != nil {
		t.Fatal(err)
	}
	return For(t.Context(), toolchain.Options{Command: []string{compiler}, Flags: flags})
}

func TestHeadersAreMadeOnceAndBounded(t *testing.T) {
	t.Setenv("DARN_CACHE", t.TempDir())
	const text, more, other = "#include <new>\n", "#include <limits>\n#include <new>\n", "#include <limits>\n"
	h := headersFor(t)
	if path := h.Common(t.Context(), text); path != "" {
		t.Errorf("it was precompiled at first sight, as %s", path)
	}
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			if h.Common(t.Context(), text, more) == "" {
				t.Error("it was not precompiled at second sight")
			}
		})
	}
	group.Wait()
	paths := h.Each(t.Context(), []string{text, text, more, other})
	if paths[0] == "" || paths[2] != paths[0] || paths[3] != "" {
		t.Fatalf("the headers are %q", paths)
	}
	used, err := exec.Command("g++", "-H", "-fsyntax-only", "-include", paths[0], "-x", "c++", os.DevNull).CombinedOutput()
	if err != nil || !strings.HasPrefix(string(used), "! ") && len(used) > 0 {
		t.Errorf("g++ does not take it: %v\n%s", err, used)
	}
	if path := headersFor(t, "-DOTHER").Common(t.Context(), text); path != "" {
		t.Errorf("other flags got %s", path)
	}
	defer func(old int64) { maxBytes = old }(maxBytes)
	maxBytes = 1000
	h.Each(t.Context(), []string{other, other})
	if ready := h.ready(); len(ready) != 1 || ready[0].text() != other {
		t.Errorf("the cache holds %q", ready)
	}
}

func TestACacheThatCannotBeWrittenIsDoneWithout(t *testing.T) {
	t.Setenv("DARN_CACHE", os.DevNull)
	const text = "#include <new>\n"
	if paths := headersFor(t).Each(t.Context(), []string{text, text}); paths[0] != "" {
		t.Errorf("got %q", paths)
	}
}
