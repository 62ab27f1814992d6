package testrun

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
)

// describeOutput says where an output first goes wrong.
func describeOutput(s sides, at place) string {
	got, want := strings.Split(s.got, "\n"), strings.Split(s.want, "\n")
	if trimmed(s.got) == trimmed(s.want) { // so the ends of lines are shown
		got, want = strings.SplitAfter(s.got, "\n"), strings.SplitAfter(s.want, "\n")
	}
	a, b := got[min(at.got, len(got)-1)], want[min(at.want, len(want)-1)]
	switch {
	case s.got == "":
		return fmt.Sprintf("prints nothing, but should print %s", excerpt(strings.TrimLeft(s.want, "\n"), 0))
	case s.want == "":
		return fmt.Sprintf("prints %s, but should print nothing", excerpt(strings.TrimLeft(s.got, "\n"), 0))
	case at.got == len(got)-1 && at.want+1 < len(want) && a == b:
		return fmt.Sprintf("the output ends after line %d, but %s should follow", len(got), firstAfter(want, at.want))
	case at.want == len(want)-1 && at.got+1 < len(got) && a == b:
		return fmt.Sprintf("the output should end after line %d, but %s follows", at.got+1, firstAfter(got, at.got))
	}
	from := commonPrefix(a, b)
	return fmt.Sprintf("line %d of the output is %s, not %s", at.got+1, excerpt(a, from), excerpt(b, from)) +
		hardToSee(a, b)
}

// describeCall says what a doctest's call gave.
func describeCall(source string, s sides) string {
	call := shortened(strings.Join(strings.Fields(source), " "), 0)
	shown := func(text string) string {
		if text == "" {
			return "nothing"
		}
		if strings.HasPrefix(text, "Traceback") {
			return "the error " + shortened(text[strings.Index(text, "\n")+1:], 0)
		}
		if strings.Contains(s.got+s.want, "\n") && !strings.HasPrefix(s.want, "Traceback") {
			return excerpt(text, commonPrefix(s.got, s.want))
		}
		return shortened(text, commonPrefix(s.got, s.want))
	}
	return fmt.Sprintf("%s gives %s, not %s", call, shown(s.got), shown(s.want)) + hardToSee(s.got, s.want)
}

// firstAfter quotes the first line with some text that follows a line.
func firstAfter(lines []string, line int) string {
	for _, text := range lines[line+1:] {
		if text != "" {
			return excerpt(text, 0)
		}
	}
	return "an empty line"
}

func excerpt(text string, from int) string { return strconv.Quote(shortened(text, from)) }

// shortened cuts a long text down to the part around an offset.
func shortened(text string, from int) string {
	const longest, before = 80, 30
	if utf8.RuneCountInString(text) <= longest {
		return text
	}
	start := max(min(from, len(text))-before, 0)
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	part := fmt.Sprintf("%.*s", longest, text[start:])
	if start+len(part) < len(text) {
		part += "…"
	}
	if start > 0 {
		part = "…" + part
	}
	return part
}

// hardToSee names a difference that a reader could miss, as the end of a sentence. For any other it returns "".
func hardToSee(got, want string) string {
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	switch {
	case !utf8.ValidString(want) && utf8.ValidString(got):
		return "; the expected output was not saved as UTF-8"
	case !utf8.ValidString(got) && utf8.ValidString(want):
		return "; what was printed is not UTF-8"
	case norm.NFC.String(got) == norm.NFC.String(want) && norm.NFC.IsNormalString(want):
		return "; an accent is printed as a character of its own, and should be one with its letter"
	case norm.NFC.String(got) == norm.NFC.String(want):
		return "; the expected output has an accent as a character of its own, apart from its letter"
	case colour.ReplaceAllString(got, "") == colour.ReplaceAllString(want, ""):
		return "; only the terminal's colour codes differ"
	}
	at := commonPrefix(got, want)
	for at > 0 && at < len(got) && !utf8.RuneStart(got[at]) {
		at--
	}
	if name := unusual(want[at:]); name != "" {
		return "; the expected output has " + name
	}
	if name := unusual(got[at:]); name != "" {
		return "; what was printed has " + name
	}
	if squeezed(got) == squeezed(want) && !strings.ContainsAny(got+want, "0123456789") || onlySpacesDiffer(got, want) {
		return "; only the spacing differs"
	}
	if strings.EqualFold(got, want) {
		return "; only the capital letters differ"
	}
	return ""
}

func onlySpacesDiffer(got, want string) bool {
	_, differs := comparison{Tests: Tests{IgnoreSpacing: true}}.firstDifference(sides{got, want})
	return !differs
}

// unusual names the character that starts a text, if it is invisible or looks like a plainer one.
func unusual(text string) string {
	r, _ := utf8.DecodeRuneInString(text)
	isInvisible := r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
	switch {
	case r == 0 && text != "":
		return "a null character"
	case isInvisible || strings.ContainsRune("‘’“”–—−", r):
		return fmt.Sprintf("the character U+%04X (%s)", r, strings.ToLower(runenames.Name(r)))
	}
	return ""
}
