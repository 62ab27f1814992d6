package testrun

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"

	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// prompt is text that a program prints just before it reads.
type prompt struct {
	words   string         // its letters, in lower case
	printed *regexp.Regexp // matches it anywhere
	atEnd   *regexp.Regexp // matches it at the end of a text
}

// anyValue stands in a prompt's text for a value that is worked out as the program runs.
const anyValue = "\x00"

var (
	placeholder = regexp.MustCompile(`%[-+ 0-9.]*l*[a-z]|\{[^{}]*\}`)
	promptEnd   = regexp.MustCompile(`[:?>=]\s*$`)
	// usualPrompt matches the prompts of other people's programs.
	usualPrompt = regexp.MustCompile(`(?i)\b(?:please )?(?:enter|type in|input) [^\n:?]{0,80}[:?] *\n?`)
	unescaper   = strings.NewReplacer(`\n`, "\n", `%n`, "\n", `\t`, "\t", `\"`, `"`, `\'`, `'`, `\\`, `\`)
)

// promptsOf finds the strings that are given to a call that reads, or printed by the statement before one.
func promptsOf(sources []runner.Source, readers []string) (prompts []prompt, err error) {
	for _, source := range sources {
		root, err := source.File.Tree()
		if err != nil {
			return nil, err
		}
		own := ownReaders(root, readers)
		for call := range root.All("call", "binary") {
			name, _ := call.Invocation()
			isReader := slices.Contains(readers, name)
			if !isReader && (name == "" || !slices.Contains(own, name)) {
				continue
			}
			// Where a reader takes more than one argument, its string is a format.
			takesPrompt := isReader && len(call.Get("arguments").Items()) == 1
			if text := stringOf(call); text != "" && (takesPrompt || asks(text)) {
				prompts = append(prompts, newPrompt(text))
			} else if text := stringOf(printBefore(call, readers)); asks(text) {
				prompts = append(prompts, newPrompt(text))
			}
		}
	}
	return slices.DeleteFunc(prompts, func(p prompt) bool { return p.printed == nil }), nil
}

// ownReaders names the program's functions that read.
func ownReaders(root *syntax.Node, readers []string) (names []string) {
	for function := range root.All("function") {
		if readsIn(function, readers) {
			names = append(names, function.Name())
		}
	}
	return names
}

func readsIn(n *syntax.Node, readers []string) bool {
	reads := func(inner *syntax.Node) bool {
		name, _ := inner.Invocation()
		return slices.Contains(readers, name)
	}
	return n.Find(reads) != nil
}

func asks(text string) bool {
	return promptEnd.MatchString(text) || usualPrompt.MatchString(strings.TrimSpace(text)+":")
}

// printBefore returns the call with a string that comes last before a read, past declarations and flushes.
func printBefore(read *syntax.Node, readers []string) *syntax.Node {
	const maxBack = 3
	statement := read
	for statement.Parent != nil && (!statement.Parent.Is("block", "module") || statement.Sibling(-1) == nil) {
		statement = statement.Parent
	}
	for back := 1; back <= maxBack; back++ {
		earlier := statement.Sibling(-back)
		if !earlier.Is("statement", "declaration") || readsIn(earlier, readers) {
			return nil
		}
		if call := earlier.Find(func(n *syntax.Node) bool { return stringOf(n) != "" }); call != nil {
			return call
		}
	}
	return nil
}

// streamWords are the tokens that a stream is given which print nothing but a line's end.
var streamWords = strings.Fields("<< std :: endl flush")

// stringOf returns the text of a call's first argument, or of all that a stream is given, or "" if that has no string.
func stringOf(call *syntax.Node) string {
	_, given := call.Invocation()
	if len(given) == 0 {
		return ""
	}
	tokens := given[0].Inner().Tokens()
	if call.Is("binary") {
		tokens = slices.DeleteFunc(slices.Clone(call.Tokens()), func(t syntax.Token) bool { return t.Start < given[0].Start })
	}
	text := ""
	for _, t := range tokens {
		switch {
		case t.Kind >= syntax.String:
			inner := strings.Trim(t.Text[strings.IndexAny(t.Text, `"'`):], t.Text[len(t.Text)-1:])
			text += placeholder.ReplaceAllString(unescaper.Replace(inner), anyValue)
		case call.Is("binary") && slices.Contains(streamWords, t.Text):
		case t.Text != "+" && !strings.HasSuffix(text, anyValue):
			text += anyValue
		}
	}
	if strings.Trim(text, anyValue+" \n\t") == "" {
		return ""
	}
	return text
}

// newPrompt gives no pattern for a text that is not UTF-8.
func newPrompt(text string) prompt {
	text = strings.Trim(text, anyValue+" \n\t")
	pattern := strings.ReplaceAll(regexp.QuoteMeta(text), anyValue, `[^\n]*?`)
	printed, err := regexp.Compile(pattern + `[ \t]*`)
	if err != nil {
		return prompt{}
	}
	return prompt{lettersOf(text), printed, regexp.MustCompile(pattern + `\s*$`)}
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// ends reports whether a text ends with the prompt, or with nearly that, since its wording may be the bug.
func (p prompt) ends(text string) bool {
	const longest = 400
	text = strings.TrimRight(text[max(len(text)-longest, 0):], " \t\n")
	if p.atEnd.MatchString(text) {
		return true
	}
	line := text[strings.LastIndex(text, "\n")+1:]
	return p.words != "" && 4*edlib.OSADamerauLevenshteinDistance(lettersOf(line), p.words) <= len(p.words)
}

// typedLine is a line of input that an expected output shows, as a terminal does.
type typedLine struct {
	before string  // the output since the last typed line
	prompt *prompt // nil if none of the program's comes just before it
	text   string  // with its line end
}

// typedIn finds an example's input in its expected output, or returns nil. A program may itself print what it read, so
// unless the user has said otherwise, each line must follow a prompt or the typed line before it.
func typedIn(e example, prompts []prompt, anywhere bool) (typed []typedLine) {
	rest := strings.TrimRight(e.verbatim, "\n") + "\n"
	for text := range strings.Lines(e.input) {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		line, after, found := findTyped(rest, text, prompts, func(before string) bool {
			startsLine := before == "" || strings.HasSuffix(before, "\n")
			return typed != nil && before == "" || anywhere && (startsLine || promptEnd.MatchString(before))
		})
		if !found {
			return nil
		}
		typed = append(typed, line)
		rest = after
	}
	return typed
}

// findTyped finds the first line of an output that ends with some text, where that follows a prompt or else is allowed.
func findTyped(
	output, text string, prompts []prompt, isAllowed func(before string) bool,
) (typed typedLine, after string, found bool) {
	at := 0
	for line := range strings.Lines(output) {
		start, ends := strings.CutSuffix(strings.TrimRight(line, " \t\n"), text)
		before := output[:at+len(start)]
		at += len(line)
		if !ends {
			continue
		}
		typed = typedLine{before: before, text: output[len(before):at]}
		splitsWord := endsInWord.MatchString(start)
		if i := slices.IndexFunc(prompts, func(p prompt) bool { return p.ends(before) }); i >= 0 && !splitsWord {
			typed.prompt = &prompts[i]
		}
		if typed.prompt != nil || isAllowed(before) {
			return typed, output[at:], true
		}
	}
	return typedLine{}, "", false
}

var endsInWord = regexp.MustCompile(`[\pL\pN-]$`)

// echoed puts the typed lines into what a program printed, as far as their places can be found.
func echoed(printed string, typed []typedLine) string {
	var out strings.Builder
	for _, line := range typed {
		at := len(line.before)
		if !strings.HasPrefix(printed, line.before) {
			at = placeOf(line, printed)
		}
		if at < 0 {
			break
		}
		out.WriteString(printed[:at] + line.text)
		printed = printed[at:]
	}
	return out.String() + printed
}

// placeOf returns the end of a typed line's prompt in what was printed, or -1.
func placeOf(line typedLine, printed string) int {
	if line.prompt == nil {
		return -1
	}
	span := line.prompt.printed.FindStringIndex(printed)
	if span == nil {
		return -1
	}
	if strings.HasSuffix(line.before, "\n") && strings.HasPrefix(printed[span[1]:], "\n") {
		return span[1] + 1
	}
	return span[1]
}

// withoutTyped drops the typed lines from an expected output, each with the prompt on its line.
func withoutTyped(expected string, typed []typedLine) string {
	var out strings.Builder
	at := 0
	for _, line := range typed {
		out.WriteString(line.before[:strings.LastIndex(line.before, "\n")+1])
		at += len(line.before) + len(line.text)
	}
	return out.String() + expected[min(at, len(expected)):]
}

// withoutPrompts also drops the blank lines, since prompts come with their own.
func withoutPrompts(output string, prompts []prompt) string {
	for _, p := range prompts {
		output = p.printed.ReplaceAllString(output, "")
	}
	var out strings.Builder
	for line := range strings.Lines(usualPrompt.ReplaceAllString(output, "")) {
		if strings.TrimSpace(line) != "" {
			out.WriteString(line)
		}
	}
	return out.String()
}
