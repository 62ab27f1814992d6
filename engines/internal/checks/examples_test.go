package checks_test

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/languages"
)

var change = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

// frames holds, for each language, a program with some variables to hand. An example's parts stand in for
// OUTSIDE and BODY.
var frames = map[string]string{
	"c": `#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
OUTSIDE
int main(void) {
int n = rand(), i = 0, j = 0, sum = 0, a[10] = {0}; double x = 1; char c = 0, s[20] = "";
BODY
return 0;
}
`,
	"cpp": `#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
OUTSIDE
int main() {
int n = rand(), i = 0, j = 0, sum = 0, a[10] = {0}; double x = 1; char c = 0, s[20] = "";
BODY
return 0;
}
`,
	"java": `import java.util.*;
class Example {
OUTSIDE
void run(int n, int i, int j, int sum, int[] a, double x, char c, String s, boolean ok, List<Integer> list,
Scanner in) {
BODY
}
}
`,
	"python": "OUTSIDEdef run(n, i, a, s):\n    BODY\n",
}

// libraryFrame is for the examples that use C++'s library, which is slow to compile.
const libraryFrame = `#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;
OUTSIDE
int main() {
int n = cin.get(), i = 0, j = 0, sum = 0, a[10] = {0};
vector<int> v = {1, 2}; string text = "ab";
BODY
return 0;
}
`

var usesLibrary = regexp.MustCompile(`\b(?:cin|cout|vector|string|text|map)\b|\bv[.[]|: v\)`)

// program puts an example in its language's frame.
func program(language *syntax.Language, example string) string {
	outside, body, ok := strings.Cut(example, "§")
	if !ok {
		outside, body = "", example
	}
	if language.Offside {
		body = strings.ReplaceAll(body, "\n", "\n    ")
	}
	frame := frames[language.Name]
	if language.Name == "cpp" && usesLibrary.MatchString(example) {
		frame = libraryFrame
	}
	return strings.NewReplacer("OUTSIDE", outside, "BODY", body).Replace(frame)
}

// examplesIn yields each example that is written in a language, with the code of its check.
func examplesIn(language *syntax.Language) iter.Seq2[string, string] {
	return func(yield func(code, example string) bool) {
		all := checks.AllExamples()
		for _, code := range checks.Codes() {
			for _, example := range languages.Of(language).Checks.Examples(all[code]) {
				if !yield(code, example) {
					return
				}
			}
		}
	}
}

func find(t *testing.T, language *syntax.Language, text string, warnings []compiler.Warning) []checks.Finding {
	t.Helper()
	file, err := language.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	all, err := checks.Find(languages.Of(language).Checks, file, warnings)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// compiled holds the compiler's report on each of some programs.
type compiled map[string]compiler.Report

// compileAll checks programs in one batch, which is far quicker than one by one.
func compileAll(t *testing.T, language *syntax.Language, texts []string) compiled {
	t.Helper()
	c, err := compiler.Find(t.Context(), language, compiler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	unmarked := slices.Clone(texts)
	for i, text := range texts {
		if !language.Offside {
			unmarked[i] = strings.Replace(text, analysis.ByteOrderMark, "   ", 1) // javac rejects the mark
		}
	}
	all := compiled{}
	for batch := range slices.Chunk(unmarked, 6) {
		reports, err := c.Check(t.Context(), "", batch)
		if err != nil {
			t.Fatal(err)
		}
		for _, report := range reports {
			all[texts[0]] = report
			texts = texts[1:]
		}
	}
	return all
}

// findings returns what one check finds in a program, which must build if it was compiled.
func findings(t *testing.T, c compiled, language *syntax.Language, text, code string) []checks.Finding {
	t.Helper()
	if len(c[text].Errors) > 0 {
		t.Fatalf("it does not build: %v\n%s", c[text].Errors, text)
	}
	all := find(t, language, text, c[text].Warnings)
	return slices.DeleteFunc(all, func(f checks.Finding) bool { return f.Code != code })
}

// testExample shows that a check draws nothing on the good program, and turns the bad one into it.
func testExample(t *testing.T, c compiled, language *syntax.Language, code, bad, good string) {
	if noise := findings(t, c, language, good, code); len(noise) > 0 {
		t.Errorf("%s\ndraws %+v", good, noise)
	}
	if bad == good {
		return
	}
	got := findings(t, c, language, bad, code)
	if len(got) != 1 || len(got[0].Patches) == 0 || got[0].Patches[0].Edits.Apply(bad) != good {
		t.Fatalf("%s\ndraws %+v", bad, got)
	}
	first := got[0].Patches[0]
	if text := got[0].Message + first.Title; strings.Contains(text, "%!") || strings.ContainsAny(text, "\r\n") {
		t.Errorf("%s\nis told as %q", bad, text)
	}
	if first.Origin != (patch.Origin{Generator: checks.Generator, Rule: code}) {
		t.Errorf("the patch comes from %+v", first.Origin)
	}
}

func TestExamples(t *testing.T) {
	asSaved := map[string]func(string) string{
		"plain": func(text string) string { return text },
		"windows": func(text string) string {
			return analysis.ByteOrderMark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n")
		},
	}
	for _, name := range syntax.Names() {
		language := syntax.Named(name)
		type sample struct{ name, code, bad, good string }
		var samples []sample
		var texts []string
		for code, example := range examplesIn(language) {
			for how, save := range asSaved {
				bad := save(program(language, change.ReplaceAllString(example, "$1")))
				good := save(program(language, change.ReplaceAllString(example, "$2")))
				samples = append(samples, sample{name + "/" + code + "/" + how, code, bad, good})
				// The way of saving matters to the compiler only where a check reads its warnings.
				if how == "plain" || languages.Of(language).Checks.NeedsWarnings() {
					texts = append(texts, bad, good)
				}
			}
		}
		c := compileAll(t, language, slices.Compact(texts))
		for _, s := range samples {
			t.Run(s.name, func(t *testing.T) { testExample(t, c, language, s.code, s.bad, s.good) })
		}
	}
}

func TestEveryCheckHasAFindingAndALookAlike(t *testing.T) {
	isLookAlike := func(example string) bool { return !change.MatchString(example) }
	for code, examples := range checks.AllExamples() {
		var all []string
		for _, language := range languages.All {
			all = append(all, language.Checks.Examples(examples)...)
		}
		if !slices.ContainsFunc(all, change.MatchString) || !slices.ContainsFunc(all, isLookAlike) {
			t.Errorf("%s lacks one", code)
		}
	}
}

// Without a compiler, the checks also read programs that would not build.
func TestALoopThatCountsDownFromNoValueIsRead(t *testing.T) {
	java := syntax.Named("java")
	text := program(java, "for (int k; k >= 0; k--) sum += a[k];")
	if found := find(t, java, text, nil); len(found) > 0 {
		t.Errorf("it draws %+v", found)
	}
}
