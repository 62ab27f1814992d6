package frameworks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// CTest and make know a test only as a program that fails. Its own output may say more.

// assertions match a failed assertion in the words of one library each.
var assertions = []*regexp.Regexp{
	regexp.MustCompile(`(?m)^(?P<place>\S+:\d+):(?P<test>\w+):FAIL:? ?(?P<message>.*)`),                 // Unity
	regexp.MustCompile(`(?m)^(?P<place>\S+:\d+):[FE]:[^:\n]*:(?P<test>\w+):\d+: (?P<message>.*)`),       // Check
	regexp.MustCompile(`(?m)^(?P<place>\S+:\d+): Failure\n(?P<message>.*)`),                             // GoogleTest
	regexp.MustCompile(`(?m)^\[  ERROR   \] --- (?P<message>.*)\n\[   LINE   \] --- (?P<place>\S+)`),    // cmocka
	regexp.MustCompile(`(?m)(?P<place>\S+:\d+): .*?: (?P<message>Assertion .* failed)`),                 // assert.h
	regexp.MustCompile(`(?m)(?P<message>runtime error: .*|ERROR: \w+Sanitizer: [\w-]+)(?P<place>)`),     // sanitizers
	regexp.MustCompile(`(?m)^.*?(?P<place>[\w./-]+\.\w{1,3}(?::[A-Za-z_]\w*)?:\d+):? ?(?P<message>.*)`), // home-made
}

var (
	crashWords = regexp.MustCompile(`(?i)segfault|segmentation|abort|exception|timeout|sanitizer|illegal|bus error`)
	// notFromTests matches a line that the build printed.
	notFromTests = regexp.MustCompile(`(?m)^(?:g?make(?:\[\d+\])?: .*|.*: (?:warning|note): .*|.*:\d+:PASS|.*:IGNORE.*)$`)
)

// failuresIn returns one failure for each assertion that a program says it failed, or else one for the program.
func failuresIn(name, ending, output string) (failures []Failure) {
	output = notFromTests.ReplaceAllString(output, "")
	whole := Failure{Name: name, Message: ending, Crashed: crashWords.MatchString(ending)}
	for i, assertion := range assertions {
		for _, match := range assertion.FindAllStringSubmatch(output, -1) {
			f := whole
			f.Message = cmp.Or(brief(match[assertion.SubexpIndex("message")]), ending)
			f.Places = Places(match[assertion.SubexpIndex("place")])
			if test := assertion.SubexpIndex("test"); test > 0 {
				f.Function = match[test]
			}
			if f.Places == nil {
				f.Places = Places(output)
			}
			failures = append(failures, f)
		}
		// A home-made test may name the places of those that pass too, so only its last word is believed.
		if len(failures) > 0 && i == len(assertions)-1 {
			return failures[len(failures)-1:]
		}
		if len(failures) > 0 {
			return failures
		}
	}
	if lines := strings.Split(strings.TrimSpace(output), "\n"); !whole.Crashed {
		whole.Message = cmp.Or(brief(lines[len(lines)-1]), ending)
	}
	return []Failure{whole}
}

var (
	ctestHeading = regexp.MustCompile(
		`(?m)^ *\d+/\d+ Test +#\d+: (.+?) \.*(?: +Passed|\*\*\*(.+?)|(Subprocess \w+).*?) +[\d.]+ sec$|^\d+% tests passed`)
	ctestStart = regexp.MustCompile(`(?m)^ +Start +\d+: .*`)
)

func readCTest(run Run) (failures []Failure) {
	for _, s := range sections(run.Output, ctestHeading) {
		ending := strings.Join(strings.Fields(cmp.Or(s.heading[2], s.heading[3])), " ")
		if ending != "" && !strings.HasPrefix(ending, "Skipped") && !strings.Contains(ending, "Disabled") {
			failures = append(failures, failuresIn(s.heading[1], ending, ctestStart.ReplaceAllString(s.text, ""))...)
		}
	}
	return failures
}

// narrowCTest first tries building only the targets that are named like the tests.
func narrowCTest(steps []step, failures []Failure, _ func(string) bool) (narrowings []Narrowing) {
	last := steps[len(steps)-1]
	if !last.runs("ctest") {
		return nil
	}
	names := distinct(failures, func(f Failure) string { return f.Name })
	patterns := make([]string, len(names))
	for i, name := range names {
		patterns[i] = regexp.QuoteMeta(name)
	}
	isPattern := func(word string) bool { return word == "-R" || word == "--tests-regex" }
	last = last.without(func(before, word string) bool { return isPattern(before) || isPattern(word) })
	steps = append(slices.Clone(steps[:len(steps)-1]), last.with("-R", "^("+strings.Join(patterns, "|")+")$"))

	builds := func(s step) bool { return s != steps[len(steps)-1] && s.runs("cmake", "make", "ninja") }
	again := joined(slices.DeleteFunc(slices.Clone(steps), builds))
	for i, s := range steps {
		targeted := slices.Clone(steps)
		switch words := Words(string(s)); {
		case slices.Contains(words, "--target") || slices.Contains(words, "--") || !builds(s):
			continue
		case slices.Contains(words, "--build"):
			targeted[i] = s.with("--target").with(names...)
		case s.runs("cmake"):
			continue
		default:
			targeted[i] = s.with(names...)
		}
		narrowings = append(narrowings, Narrowing{joined(targeted), again})
	}
	return append(narrowings, Narrowing{joined(steps), again})
}

var makeError = regexp.MustCompile(`(?m)^g?make(?:\[\d+\])?: \*\*\* \[(?:.*: )?([^\]\s]+)\] (.*)`)

// readMake reads the first target that failed, unless a compiler failed it.
func readMake(run Run) []Failure {
	match := makeError.FindStringSubmatch(run.Output)
	if match == nil || Cause(run.Output) != "" {
		return nil
	}
	ending := strings.TrimSuffix(match[2], " (core dumped)")
	return failuresIn(match[1], ending, run.Output)
}

// narrowMake asks for the target that failed, in place of those that lead to it.
func narrowMake(steps []step, failures []Failure, _ func(string) bool) []Narrowing {
	last := steps[len(steps)-1]
	targets := distinct(failures, func(f Failure) string { return f.Name })
	if !last.runs("make", "gmake") || slices.Contains(Words(string(last)), targets[0]) {
		return nil
	}
	last = last.without(func(before, word string) bool {
		isValue := slices.Contains(strings.Fields("-C -f -I -j -l -o -W"), before)
		return !isValue && !strings.HasPrefix(word, "-") && !strings.Contains(word, "=") && !step(word).runs("make", "gmake")
	})
	return endingIn(steps, last.with(targets...))
}
