package c

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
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

// Probes record coverage through stdio. The current test is kept in a variable of the environment, which is changed in
// place, so that shared libraries and child processes see it too.
var Probes = &runner.Probes{
	Call:  "darn_hit(%d);",
	Mark:  mark,
	Skips: isConstexpr,
	Wrap: func(text, record string) string {
		return probesAhead + text + fmt.Sprintf(recorder, strconv.Quote(record))
	},
	Env: []string{"DARN_TEST=0000000 00000000"},
}

var testName = regexp.MustCompile(`(?i)test|should`)

// mark takes a function for a test if it has no parameters, and is named like one or is only ever handed to another.
func mark(function *syntax.Node) (runner.Part, string) {
	const call = "darn_test(%d, 0);"
	name := function.Name()
	switch parameters := function.Find(func(n *syntax.Node) bool { return n.Is("parameter_list") }).Text(); {
	case name == "main":
		return runner.Entry, "darn_test(%d, 1);"
	case TestCode.Marker.MatchString(function.Text()):
		return runner.Test, call
	case !slices.Contains([]string{"()", "(void)", "(void**state)"}, strings.Join(strings.Fields(parameters), "")):
		return runner.NoPart, ""
	case strings.EqualFold(name, "setUp"):
		return runner.Fixture, call
	case testName.MatchString(name) || isHandedOver(name, function.Within("translation_unit")):
		return runner.Test, call
	}
	return runner.NoPart, ""
}

func isHandedOver(name string, file *syntax.Node) bool {
	return strings.Contains(file.Text(), "("+name+")") || strings.Contains(file.Text(), ", "+name+")")
}

// ignoring returns lines that switch some warnings off, whether or not the compiler knows them.
func ignoring(warnings string) (lines string) {
	for warning := range strings.FieldsSeq("pragmas unknown-warning-option " + warnings) {
		lines += `#pragma GCC diagnostic ignored "-W` + warning + `" /* darn_ */` + "\n"
	}
	return lines
}

// probesAhead keeps a build whose warnings are errors from refusing the probes. One file may include another that has
// them too.
var probesAhead = ignoring(`everything pedantic unused-macros unused-function misleading-indentation conversion
	declaration-after-statement implicit-fallthrough format-overflow redundant-decls old-style-cast
	zero-as-null-pointer-constant`) + `#ifndef DARN_DECLARED
#define DARN_DECLARED
static void darn_hit(int), darn_test(int, int);
#endif /* darn_ */
`

const recorder = `
#ifndef DARN_DEFINED
#define DARN_DEFINED
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
static char *darn_key(void) {
	static char *darn_shared, darn_own[] = "0000000 00000000";
	if (!darn_shared) darn_shared = getenv("DARN_TEST");
	if (!darn_shared) darn_shared = darn_own;
	return darn_shared;
}
static void darn_write(int darn_probe, int darn_starts) {
	int darn_errno = errno;
	FILE *darn_file = fopen(%s, "a");
	if (darn_file && darn_starts && !fseek(darn_file, 0, SEEK_END))
		sprintf(darn_key(), "%%07d %%08x", darn_starts, (unsigned)ftell(darn_file) + 1u);
	if (darn_file) {
		fprintf(darn_file, "%%d %%s\n", darn_probe, darn_key());
		fclose(darn_file);
	}
	errno = darn_errno;
}
static void darn_hit(int darn_probe) {
	static unsigned darn_seen[1 << 20];
	unsigned darn_now;
	__builtin_memcpy(&darn_now, darn_key() + 12, 4);
	if (darn_seen[darn_probe] != darn_now) {
		darn_seen[darn_probe] = darn_now;
		darn_write(darn_probe, 0);
	}
}
static void darn_test(int darn_number, int darn_is_entry) {
	if (!darn_is_entry || !atoi(darn_key())) darn_write(-1, darn_number);
}
#endif
`

var chooser = &runner.Chooser{
	Choice:  "darn_choice",
	HasGoto: true,
	Before:  ignoring("misleading-indentation redundant-decls unused-label") + "static int darn_choice;\n",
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
