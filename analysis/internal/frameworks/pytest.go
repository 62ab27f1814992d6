package frameworks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	pytestSummary = regexp.MustCompile(
		`(?m)^(?:FAILED|ERROR|SUBFAIL(?:ED)?.*?[)\]]) ([^\s:]+\.\w+)(?:::([^\s\[]+)(\[.*?\])?)?(?: - (.*))?$`)
	pytestHeading = regexp.MustCompile(
		`(?m)^(?:_+ (?:ERROR (?:at \w+ of|collecting) |\[doctest\] )?(\S*[^\s_].*?) _+|=+ .* =+)$`)
	pytestMessage = regexp.MustCompile(`(?m)^E {1,8}(\S.*)`)
	pytestFrame   = regexp.MustCompile(`(?m)^(?:\S+:\d+:(?: |$)|E? *File ".*", line \d+)`)
)

// readPytest takes the names from the short summary, and the rest from each test's own section.
func readPytest(run Run) (failures []Failure) {
	_, summary, _ := strings.Cut(run.Output, " short test summary info ") // another runner's log may look like it
	details := map[string]string{}
	for _, s := range sections(run.Output, pytestHeading) {
		details[s.heading[1]] = s.text
	}
	for _, match := range pytestSummary.FindAllStringSubmatch(summary, -1) {
		file, test, parameters := match[1], match[2], match[3]
		f := Failure{Name: file, Message: match[4]}
		title := file
		if test != "" {
			f.Name = file + "::" + test + parameters
			title = strings.ReplaceAll(test, "::", ".") + parameters
			parts := strings.Split(test, "::")
			f.Function = parts[len(parts)-1]
		}
		text := details[title]
		if message := pytestMessage.FindStringSubmatch(text); message != nil && test != "" {
			f.Message = message[1]
		} else if all := pytestMessage.FindAllStringSubmatch(text, -1); all != nil {
			f.Message = all[len(all)-1][1]
		}
		f.Message = brief(f.Message)
		f.Places = outermostFirst(strings.Join(pytestFrame.FindAllString(text, -1), "\n"))
		failures = appendNew(failures, f)
	}
	return failures
}

// pathOptions are those of pytest and its usual plugins whose value may be a path.
var pathOptions = strings.Fields(`-c -k -m -p -o --rootdir --confcutdir --ignore --deselect --basetemp --junitxml
	--junit-xml --config-file --cov --cov-config`)

// narrowPytest names the tests in place of the command's own paths, so that no other file is collected.
func narrowPytest(steps []step, failures []Failure, exists func(string) bool) []Narrowing {
	last := steps[len(steps)-1]
	if !last.runs("pytest", "py.test") {
		return nil
	}
	isPastRunner := false
	last = last.without(func(before, word string) bool {
		isPastRunner = isPastRunner || step(quoted(before)).runs("pytest", "py.test")
		file, _, _ := strings.Cut(word, "::")
		return isPastRunner && !slices.Contains(pathOptions, before) && exists(file)
	})
	names := distinct(failures, func(f Failure) string {
		if test, _, _ := strings.Cut(f.Name, "["); unquotable.MatchString(f.Name) || strings.Contains(f.Name, "'") {
			return test
		}
		return f.Name
	})
	return endingIn(steps, last.with("-x").with(names...))
}

var (
	// Before Python 3.11 the parentheses hold only the class.
	unittestHeading = regexp.MustCompile(`(?m)^={70}\n(?:FAIL|ERROR): (\w+) \(([\w.]+)\).*\n(?:.*\n)??-{70}$`)
	unittestEnd     = regexp.MustCompile(`(?m)^-{70}\nRan \d`)
	exceptionLine   = regexp.MustCompile(`(?m)^[\w.]*(?:Error|Exception|Exit|Iteration|Warning)\b.*`)
)

func readUnittest(run Run) (failures []Failure) {
	for _, s := range sections(run.Output, unittestHeading) {
		function := s.heading[1]
		class := strings.TrimSuffix(s.heading[2], "."+function)
		text := unittestEnd.Split(s.text, 2)[0]
		f := Failure{Name: class + "." + function, Function: function, Class: class, Places: outermostFirst(text)}
		var raised string
		if lines := exceptionLine.FindAllString(text, -1); lines != nil {
			raised = lines[len(lines)-1]
		}
		text = strings.TrimSpace(text)
		f.Message = brief(cmp.Or(raised, text[strings.LastIndex(text, "\n")+1:]))
		failures = appendNew(failures, f)
	}
	return failures
}

// narrowUnittest first tries naming the tests, which imports only their modules. Patterns also work with discovery, and
// with a script that calls unittest.main.
func narrowUnittest(steps []step, failures []Failure, _ func(string) bool) (narrowings []Narrowing) {
	last := steps[len(steps)-1]
	names := distinct(failures, func(f Failure) string { return f.Name })
	if before, _, found := strings.Cut(string(last), "-m unittest"); found {
		narrowings = endingIn(steps, step(before+"-m unittest -f").with(names...))
	}
	if !last.runs("unittest") && !strings.Contains(string(last), ".py") {
		return nil
	}
	last = last.with("-f")
	for _, name := range names {
		last = last.with("-k", "*"+name)
	}
	return append(narrowings, endingIn(steps, last)...)
}
