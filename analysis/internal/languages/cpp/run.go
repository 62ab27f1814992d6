package cpp

import (
	"slices"

	"darn/analysis/internal/languages/c"
	"darn/analysis/internal/runner"
)

var running = runner.Runner{
	Recipe:    driver.Recipe,
	Readers:   append(slices.Clip(c.Readers), "cin"),
	Linkage:   linkageOf(driver),
	Sanitizer: sanitizer,
	Probes:    c.Probes,
	Chooser:   chooser,
}

var sanitizer = &runner.Sanitizer{
	Flags:   slices.Concat(c.Sanitizer.Flags, checkedContainers),
	Cramped: c.Sanitizer.Cramped,
	Trial:   c.Sanitizer.Trial,
}

// The chooser stands before the program, so that the constructors of its global objects see the choice, and its macros
// cannot reach it. It gives the library's functions other names, which no declaration in a header can contradict.
var chooser = &runner.Chooser{
	Choice:  "darn_choice",
	HasGoto: true,
	Before: `#define DARN_TEXT(prefix) #prefix
#define DARN_LABEL(prefix, name) __asm__(DARN_TEXT(prefix) name)
char *darn_getenv(const char *) DARN_LABEL(__USER_LABEL_PREFIX__, "getenv");
int darn_atoi(const char *) DARN_LABEL(__USER_LABEL_PREFIX__, "atoi");
int darn_creat(const char *, unsigned) DARN_LABEL(__USER_LABEL_PREFIX__, "creat");
void darn_exit(int) DARN_LABEL(__USER_LABEL_PREFIX__, "_exit");
static int darn_choose() {
	if (darn_getenv("` + runner.ProofVariable + `"))
		darn_exit(1 + (darn_creat(darn_getenv("` + runner.ProofVariable + `"), 0600) < 0));
	return darn_atoi(darn_getenv("` + runner.ChoiceVariable + `"));
} /* darn_choose */
static int darn_choice = darn_choose();
`,
}
