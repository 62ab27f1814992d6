package cpp

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/crash"
	"darn/analysis/internal/languages/c"
	"darn/analysis/internal/probe"
	"darn/analysis/internal/tracing"
)

//go:embed helpers/macros.h
var probeMacros []byte

var tracer = c.Tracing{
	Driver:     driver,
	Macros:     probeMacros,
	NewWatcher: newWatcher,
	Null:       "nullptr",
	Checks:     libraryChecks,
	// The library ends a program from deep inside itself, and only the stack says which of the user's lines led there.
	Options: ":handle_abort=1:handle_sigill=1:print_stacktrace=1",
	Report:  `terminate called|libc\+\+abi: |pure virtual method called|[^\n]*[/\\]c\+\+[/\\](?:[\d.]+|v1)[/\\]`,
	Read:    readLibrary,
	Blame:   blame,
}.Trace

// checkedContainers has libstdc++ and libc++ check each index and each use of an empty container. Each ignores the
// other's macro, and neither changes a type's layout.
var checkedContainers = []string{"-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"}

var (
	keepsIterator = regexp.MustCompile(`::(?:const_)?iterator\b|(?:\.|->)(?:find|erase) ?\(|\bfind(?:_if)? ?\(`)
	bisects       = regexp.MustCompile(`\b(?:lower_bound|upper_bound|binary_search|priority_queue|\w+_heap)\b`)
)

// libraryChecks adds the checks that change a container, unless code that was built without them may share it.
// libstdc++'s debug mode finds a bad iterator. It is slow, most of all in what should take logarithmic time, so only
// a program that keeps an iterator gets it. Any other shows AddressSanitizer where a vector's items end.
func libraryChecks(p tracing.Program) []string {
	linksOthers := slices.ContainsFunc(p.Flags, func(flag string) bool {
		return !strings.HasPrefix(flag, "-") || strings.HasPrefix(flag, "-l") && flag != "-lm"
	})
	has := func(pattern *regexp.Regexp) bool {
		return slices.ContainsFunc(p.Sources, func(s tracing.Source) bool { return pattern.MatchString(s.Text) })
	}
	switch {
	case linksOthers:
		return checkedContainers
	case has(keepsIterator) && !has(bisects):
		return append(slices.Clip(checkedContainers), "-D_GLIBCXX_DEBUG")
	}
	return append(slices.Clip(checkedContainers), "-D_GLIBCXX_SANITIZE_VECTOR")
}

// A crash's message starts with one of these if the library ended the program.
const (
	uncaught    = "uncaught exception "
	failedCheck = "failed library check: "
)

// Each of these has libstdc++'s forms first, and then that of libc++.
var (
	exceptions = []*regexp.Regexp{
		regexp.MustCompile(`terminate called after throwing an instance of '(.+)'(?:\s+what\(\): +([^\r\n]*))?`),
		regexp.MustCompile(`terminating \D+? uncaught exception of type ([^\r\n]+?)(?:: ([^\r\n]*))?\r?(?:\n|$)`),
	}
	checks = []*regexp.Regexp{
		regexp.MustCompile(`[/\\]c\+\+[/\\].*Assertion '(.+)' failed`),
		regexp.MustCompile(`(?s)[/\\]c\+\+[/\\].*?\nError: (.+?)\.\s*\n\s*\n`),
		regexp.MustCompile(`[/\\]c\+\+[/\\].*assertion .* failed: ([^\r\n]+)`),
	}
	otherEnding = regexp.MustCompile(`[Pp]ure virtual \w+ called|terminate called without an active exception`)
	// inlineNamespace matches the part of a type's name that a program never writes.
	inlineNamespace = regexp.MustCompile(`\b__(?:1|cxx11)::`)
)

// libraryKinds sorts what the library says. A program may throw the same classes, but not with these words.
var libraryKinds = []struct {
	kind    crash.Kind
	pattern *regexp.Regexp
}{
	{crash.BadPointer, regexp.MustCompile(`^` + failedCheck + `.*iterator`)},
	{crash.MissingKey, regexp.MustCompile(`out_of_range: \w*[mM]ap\w*::at`)},
	{crash.OutOfRange, regexp.MustCompile(
		`out_of_range: (?:\w+::\w+: __|array::at|(?:vector|deque|basic_string)$)|` +
			`^` + failedCheck + `.*(?:size\(\)|empty|out.of.bounds|out of range)`)},
	{crash.BadInput, regexp.MustCompile(`invalid_argument: sto\w+(?:$|: no conversion)`)},
	{crash.Overflow, regexp.MustCompile(`out_of_range: sto\w+(?:$|: out of range)`)},
	{crash.BadSize, regexp.MustCompile(`bad_array_new_length|length_error: (?:cannot create|vector|basic_string)`)},
	{crash.OutOfMemory, regexp.MustCompile(`std::bad_alloc`)},
	{crash.NullValue, regexp.MustCompile(`logic_error: basic_string.* null|^` + failedCheck + `.*(?:null|pointer\(\))`)},
}

// readLibrary reads what the library printed as it ended the program.
func readLibrary(printed string) (crash.Kind, string) {
	message := otherEnding.FindString(printed)
	for _, pattern := range exceptions {
		if match := pattern.FindStringSubmatch(printed); match != nil {
			class := inlineNamespace.ReplaceAllString(match[1], "")
			message = strings.TrimSuffix(uncaught+class+": "+match[2], ": ")
		}
	}
	for _, pattern := range checks {
		if match := pattern.FindStringSubmatch(printed); match != nil {
			message = failedCheck + strings.Join(strings.Fields(match[1]), " ")
		}
	}
	for _, row := range libraryKinds {
		if row.pattern.MatchString(message) {
			return row.kind, message
		}
	}
	return crash.Other, message
}

// blame looks for the causes that C does not have.
func blame(found *crash.Crash, site probe.Site, statement probe.Statement) bool {
	if strings.HasPrefix(found.Message, uncaught) {
		blameException(found, site, statement)
		return true
	}
	if empty, method := statement.Emptied(); empty != nil {
		found.Kind, found.Subject, found.Callee = crash.OutOfRange, empty, method
		return true
	}
	badMemory := []crash.Kind{crash.FreedMemory, crash.BufferOverflow, crash.BadPointer, crash.NullValue}
	if !slices.Contains(badMemory, found.Kind) && !strings.Contains(found.Message, "container-overflow") {
		return false
	}
	iterator := statement.Find(func(_ probe.Role, v crash.Value) bool { return v.Type == "iterator" })
	hasPointer := statement.Find(func(role probe.Role, v crash.Value) bool {
		return role == probe.Dereferenced && (v.Type == "freed" || v.Text == "nullptr")
	}) != nil
	switch {
	case hasPointer:
		return false
	case site.Resized != "":
		found.Subject, found.Resized = &crash.Value{Name: site.Resized}, true
	case iterator != nil:
		found.Kind, found.Subject = crash.BadPointer, iterator
	default:
		return false
	}
	return true
}

func blameException(found *crash.Crash, site probe.Site, statement probe.Statement) {
	if site.Throws {
		found.Kind, found.Thrown = crash.Other, true
		return
	}
	found.Callee = site.Callee
	text := statement.Only(func(v crash.Value) bool { return v.Type == "string" })
	switch found.Kind {
	case crash.OutOfRange:
		found.Subject, found.Index = statement.OutOfRange()
		if found.Subject == nil {
			found.Subject = text
		}
	case crash.MissingKey:
		found.Subject, found.Index = statement.LastLookup()
	case crash.BadInput, crash.Overflow:
		found.Subject = text
	case crash.BadSize:
		found.Subject = statement.Only(func(v crash.Value) bool { return strings.HasPrefix(v.Text, "-") })
	case crash.NullValue:
		found.Subject = statement.Only(func(v crash.Value) bool { return v.Text == "nullptr" })
	}
}
