package c

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/internal/runner"
)

var running = runner.Runner{
	Recipe:    driver.Recipe,
	Readers:   Readers,
	Linkage:   driver.Linkage(),
	Sanitizer: Sanitizer,
	Probes:    Probes,
	Chooser:   chooser,
}

// Readers are the functions of stdio and of CS50's library that read.
var Readers = strings.Fields("scanf scanf_s fgets gets getchar getline get_int get_long get_float get_char get_string")

// Recipe builds a program from its sources, with the headers that are beside it.
func (d Driver) Recipe(p runner.Program) runner.Recipe {
	const executable = "./program.exe"
	build := func(scratch string) []string {
		input := []string{"-iquote", p.Folder, "-x", d.Dialect}
		for _, source := range d.compiled(p.Sources) {
			input = append(input, filepath.Join(scratch, filepath.Base(source.Path)))
		}
		output := []string{"-w", "-pipe", "-o", filepath.Join(scratch, executable), "-lm"}
		return slices.Concat(p.Compiler.Command, input, []string{"-x", "none"}, p.Compiler.Flags, output)
	}
	return runner.Recipe{Build: build, Hasten: d.hastener(p, build), Run: []string{executable}, Env: sanitizerOptions}
}

// sanitizerOptions make a sanitizer's report a crash, whether it is darn or the user's flags that turn it on.
var sanitizerOptions = []string{"ASAN_OPTIONS=abort_on_error=1:detect_leaks=0", "UBSAN_OPTIONS=abort_on_error=1"}

// Sanitizer turns on the address and undefined-behaviour sanitizers of gcc and clang.
var Sanitizer = &runner.Sanitizer{
	Flags:   []string{"-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"},
	Cramped: regexp.MustCompile(`Sanitizer failed to allocate|ReserveShadowMemoryRange failed|Sanitizer can ?not mmap`),
	Trial:   "int main(void) { return 0; }\n",
}

// Probes record coverage through stdio.
var Probes = &runner.Probes{
	Call: "darn_hit(%d);",
	Wrap: func(text, record string) string {
		return "static void darn_hit(int);\n" + text + fmt.Sprintf(recorder, strconv.Quote(record))
	},
}

const recorder = `
#include <stdio.h>
static void darn_hit(int n) {
	static char seen[1 << 20];
	FILE *f = seen[n] ? 0 : fopen(%s, "a");
	seen[n] = 1;
	if (f) { fprintf(f, "%%d\n", n); fclose(f); }
}
`

var chooser = &runner.Chooser{
	Choice:     "darn_choice",
	Uncopyable: []string{"labeled_statement"},
	HasGoto:    true,
	Before:     "static int darn_choice;\n",
	After: `
char *getenv(const char *);
int atoi(const char *);
int creat(const char *, unsigned);
void _Exit(int);
__attribute__((constructor)) static void darn_choose(void) {
	if (getenv("` + runner.ProofVariable + `"))
		_Exit(1 + (creat(getenv("` + runner.ProofVariable + `"), 0600) < 0));
	darn_choice = atoi(getenv("` + runner.ChoiceVariable + `"));
}
`,
}
