package python

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	"darn/analysis/internal/runner"
	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

var (
	//go:embed list_doctests.py
	listerPython []byte
	//go:embed call_doctest.py
	callerPython []byte
)

var doctests = &runner.Doctests{
	Lister:      toolchain.Script{Name: "darn-list.py", Text: listerPython},
	ListerFlags: []string{"-I"}, // so that no file of the user's is taken for a module of the library
	Caller:      toolchain.Script{Name: "darn-call.py", Text: callerPython},
	Request:     requestFor,
	Holders:     docstringsWithTests,
	AsProgram:   withCall,
}

// requestFor relies on Go's quoting, whose escapes are all Python's too.
func requestFor(call runner.Call) string {
	var before strings.Builder
	for _, earlier := range call.Before {
		fmt.Fprintf(&before, "%+q, ", earlier)
	}
	return fmt.Sprintf("([%s], %+q, %+q, 0)", before.String(), call.Source+"\n", call.Expected)
}

var holdsDoctest = regexp.MustCompile(`^[rRuU]?(?:"""|''')(?:(?s:.*)[\r\n])?[ \t]*>>> +[^\s"']`)

func docstringsWithTests(file *syntax.File) (texts []string) {
	for _, t := range file.Tokens {
		if t.Kind >= syntax.String && holdsDoctest.MatchString(t.Text) {
			texts = append(texts, t.Text)
		}
	}
	return texts
}

// withCall also keeps the program's main part from running, as importing it would.
func withCall(text string, call runner.Call) string {
	var out strings.Builder
	out.WriteString(strings.NewReplacer(`"__main__"`, `"__test__"`, `'__main__'`, `'__test__'`).Replace(text) + "\n")
	for _, earlier := range call.Before {
		fmt.Fprintf(&out, "try: exec(%+q)\nexcept Exception: pass\n", earlier)
	}
	return out.String() + call.Source + "\n"
}
