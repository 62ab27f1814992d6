package c

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"darn/analysis"
	"darn/analysis/internal/toolchain"
)

// gap says what the check of a text has left out, if anything.
func (v *sieve) gap(doubtful []toolchain.Error, text string) toolchain.Gap {
	gap := toolchain.Gap{Remedy: v.remedy()}
	switch macro := v.unsetCondition(); {
	case len(v.guess.absent) > 0:
		gap.What = fmt.Sprintf("the header '%s' was not found, so only plain slips are reported", v.guess.absent[0])
	case len(doubtful) > 0:
		gap.What = toolchain.Withheld(doubtful, analysis.NewLines(text), "the build's flags")
	case macro != "":
		gap.What = fmt.Sprintf("the build may define %s, and the code that needs it was skipped", macro)
	default:
		return toolchain.Gap{}
	}
	return gap
}

// unsetCondition returns a macro that the build may define and the text tests, or "".
func (v *sieve) unsetCondition() string {
	for _, c := range v.source.Conditionals {
		if i := slices.IndexFunc(c.Macros, v.isUnset); i >= 0 {
			return c.Macros[i]
		}
	}
	return ""
}

func (v *sieve) remedy() string {
	if v.known {
		return "Declare each function before it is called, or include its header."
	}
	if v.root == "" || v.isHeader && len(v.guess.absent) == 0 {
		return "A header may rely on what comes before it, so check a source file that includes it."
	}
	for _, name := range []string{"compile_commands.json", "build/compile_commands.json"} {
		if _, err := os.Stat(filepath.Join(v.root, name)); err == nil {
			return fmt.Sprintf("A file is checked in full if %s lists it, and you have run 'darn trust' on %s.",
				name, v.root)
		}
	}
	return "For a full check, have the build write a compile_commands.json " +
		"('cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON', or 'bear -- make') " +
		"or list its flags in compile_flags.txt, and run 'darn trust' on " + v.root + "."
}

// absentHeaders returns an error for each of the text's own includes that was not found.
func (v *sieve) absentHeaders() (errs []toolchain.Error) {
	for at, name := range v.source.Includes() {
		if slices.Contains(v.guess.absent, name) {
			errs = append(errs, toolchain.Error{At: at, Message: name + ": No such file or directory"})
		}
	}
	return errs
}
