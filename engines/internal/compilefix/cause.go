package compilefix

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// selfEvident lists the errors whose general words name their cause better than an edit can.
var selfEvident = []explain.Code{
	explain.StrayCharacter, explain.Encoding, explain.UnclosedComment, explain.DeclaredTwice, explain.MisnamedMain,
	explain.MisnamedClass, explain.ElseWithoutIf, explain.NoValue, explain.NoSize, explain.NeedsObject,
}

// cause returns what a fix shows of an error's cause: its source's own words, or else what a likely edit says.
func (l *Language) cause(file *syntax.File, e compiler.Error, fix Fix) propose.Reason {
	general := l.Errors.Explain(e)
	if fix.Cause != "" || fix.Confidence() < Likely || slices.Contains(selfEvident, general.Code) {
		return fix.Reason
	}
	s, ok := readSlip(file, fix.Edits)
	if !ok {
		return propose.Reason{}
	}
	s.general = general
	s.told = explain.WithoutAdvice(e.Message)
	s.where = fmt.Sprint("line ", s.line+1)
	if s.line == file.Lines.At(e.At) {
		s.where = "this line"
	}
	for _, word := range slipWordings {
		if cause, hint := word(s); cause != "" {
			return propose.Reason{Cause: capitalised(cause), Hint: capitalised(hint)}
		}
	}
	return propose.Reason{}
}

// missingMarks gives, for each code that says that a mark is missing, the marks that it may mean.
var missingMarks = map[explain.Code]string{
	"missing-semicolon": ";", "missing-colon": ":", "missing-comma": ",", "missing-bracket": "()[]{}",
}

// codeWith returns an error's code in the light of its fix. A compiler says that a mark is missing wherever that mark
// would have let it go on, so the error is only bad syntax if the fix adds no such mark.
func (l *Language) codeWith(file *syntax.File, e compiler.Error, fix Fix) explain.Code {
	code := l.Errors.Explain(e).Code
	marks, saysMissing := missingMarks[code]
	adds := func(mark rune) bool {
		return strings.Count(fix.Variant.Text, string(mark)) > strings.Count(file.Text, string(mark))
	}
	if saysMissing && !strings.ContainsFunc(marks, adds) {
		return explain.Syntax
	}
	return code
}

// slip is a mistake, as the one change that mends it shows it.
type slip struct {
	old, fresh    []syntax.Token // what the change takes away, and what it writes
	before, after []string       // the tokens on its line, on either side of it
	line          int
	shift         int // how many bytes of indentation the line gains, if that is the only change

	general explain.Explanation
	told    string // what the compiler says, without its advice
	where   string // "this line", or its number if the error is on another
}

// readSlip reports whether edits make one change, once or in several places, and returns the first.
func readSlip(file *syntax.File, edits analysis.Edits) (s slip, ok bool) {
	lines := file.Lines
	start := lines.Span(lines.At(edits[0].Start)).Start
	end := lines.Whole(lines.At(edits[len(edits)-1].End)).End
	edited := edits.Apply(file.Text)
	oldText := file.Text[start:end]
	freshText := edited[start : len(edited)-(len(file.Text)-end)]
	old, fresh := file.Language.Lex(oldText), file.Language.Lex(freshText)
	oldWords, freshWords := syntax.Texts(old), syntax.Texts(fresh)
	hunks := analysis.Diff(oldWords, freshWords)
	s.line = lines.At(start)
	if len(hunks) == 0 {
		if len(old) > 0 && file.Language.Offside {
			s.shift = fresh[0].Start - old[0].Start
		}
		return s, s.shift != 0 && strings.Contains(oldText, "\t") == strings.Contains(freshText, "\t")
	}
	first := hunks[0]
	s.old = old[first.Old.Start:first.Old.End]
	s.fresh = fresh[first.New.Start:first.New.End]
	for _, h := range hunks[1:] {
		sameOld := slices.Equal(oldWords[h.Old.Start:h.Old.End], syntax.Texts(s.old))
		if !sameOld || !slices.Equal(freshWords[h.New.Start:h.New.End], syntax.Texts(s.fresh)) {
			return s, false
		}
	}
	if len(s.old) > 0 {
		s.line = lines.At(start + s.old[0].Start)
	}
	for i, t := range old {
		switch {
		case lines.At(start+t.Start) != s.line:
		case i < first.Old.Start:
			s.before = append(s.before, t.Text)
		case i >= first.Old.End:
			s.after = append(s.after, t.Text)
		}
	}
	return s, true
}

// is reports whether the slip's change puts one text for another. Either may be "".
func (s slip) is(old, fresh string) bool { return joined(s.old) == old && joined(s.fresh) == fresh }

// inserts reports whether the change only adds marks, each of which is one of some characters.
func (s slip) inserts(marks string) bool {
	return len(s.old) == 0 && len(s.fresh) > 0 && strings.Trim(joined(s.fresh), marks) == ""
}

// place says where on its line the change is.
func (s slip) place() string {
	const longest = 30
	switch {
	case len(s.after) == 0:
		return "at the end of " + s.where
	case len(s.before) == 0:
		return "at the start of " + s.where
	}
	previous := s.before[len(s.before)-1]
	isQuoted := strings.ContainsAny(previous, `"'`)
	switch {
	case isQuoted && (len(previous) > longest || len(previous) == 1 || !utf8.ValidString(previous)):
		return "after the quoted text on " + s.where
	case isQuoted:
		return fmt.Sprintf("after %s on %s", previous, s.where)
	}
	return fmt.Sprintf("after '%s' on %s", previous, s.where)
}

// inLoopHeader reports whether the change is between the parentheses of a "for".
func (s slip) inLoopHeader() bool {
	at := slices.Index(s.before, "for")
	return at >= 0 && slices.Index(s.before[at:], "(") == 1 && syntax.Imbalance(s.before[at:]) > 0
}

func joined(tokens []syntax.Token) string { return strings.Join(syntax.Texts(tokens), "") }

func capitalised(sentence string) string { return strings.ToUpper(sentence[:1]) + sentence[1:] }

// slipWordings each give the cause of one kind of slip, and a hint that does not say what to write. Both are "" for
// any other kind. The first that knows a slip applies.
var slipWordings = []func(slip) (cause, hint string){
	misindented, misspelt, notImported, assignedForCompared, unseparatedLoop, unended, unclosed, unopened,
	unseparated, strayMark, wrongMark,
}

func misindented(s slip) (cause, hint string) {
	switch {
	case s.shift == 0:
		return "", ""
	case strings.Contains(s.told, "expected an indented block"): // the general words say why
		return "", ""
	case s.shift > 0:
		cause = s.where + " is not indented far enough to line up with the block that it belongs to."
	default:
		cause = s.where + " is indented too far. The lines of a block all start in the same column."
	}
	return cause, s.where + " does not line up with the block that it belongs to."
}

func misspelt(s slip) (cause, hint string) {
	isWord := func(t []syntax.Token) bool {
		return len(t) == 1 && (t[0].Kind == syntax.Name || t[0].Kind == syntax.Keyword)
	}
	if !isWord(s.old) || !isWord(s.fresh) || s.old[0].Kind == syntax.Keyword {
		return "", ""
	}
	old, fresh := joined(s.old), joined(s.fresh)
	unknown := fmt.Sprintf("'%s' is not known here.", old)
	if s.where != "this line" {
		unknown = fmt.Sprintf("'%s' on %s is not known.", old, s.where)
	}
	const near = 0.6
	switch {
	case strings.EqualFold(old, fresh):
		return fmt.Sprintf("%s Capitals matter, and it is written '%s'.", unknown, fresh),
			unknown + " Check its capitals, which matter."
	case feature.Similarity(old, fresh) >= near:
		return fmt.Sprintf("%s It looks like a misspelling of '%s'.", unknown, fresh), unknown + " Check its spelling."
	}
	return "", ""
}

func notImported(s slip) (cause, hint string) {
	added := syntax.Texts(s.fresh)
	brings := slices.Contains(added, "import") || slices.Contains(added, "include")
	if len(s.old) > 0 || !brings || s.general.Name == "" {
		return "", ""
	}
	hint = fmt.Sprintf("'%s' belongs to a library, and this file has not brought it in.", s.general.Name)
	if slices.Contains(added, "include") {
		return hint + " Its header needs an '#include' at the top.", hint
	}
	return hint + " It needs an 'import' at the top.", hint
}

func assignedForCompared(s slip) (cause, hint string) {
	switch {
	case s.is("=", "=="):
		hint = "'=' gives a variable a value, and what is needed here is a comparison."
		return hint + " To ask whether two values are equal, write '=='.", hint
	case s.is("==", "="):
		hint = "'==' compares two values, and what is needed here is to give a variable its value."
		return hint + " That takes a single '='.", hint
	}
	return "", ""
}

func unseparatedLoop(s slip) (cause, hint string) {
	if !s.inLoopHeader() || !s.is("", ";") && !s.is(",", ";") && !s.is(":", ";") {
		return "", ""
	}
	const parts = "A 'for' has three parts: its start, its condition and its step."
	return parts + " A ';' goes between each and the next.", parts + " Check what separates them on " + s.where + "."
}

func unended(s slip) (cause, hint string) {
	mark := joined(s.fresh)
	if !s.is("", ";") && !s.is("", ":") {
		return "", ""
	}
	cause = fmt.Sprintf("a '%s' is missing %s.", mark, s.place())
	hint = "a punctuation mark is missing on " + s.where + "."
	if strings.Contains(s.told, "'"+mark+"'") {
		hint = fmt.Sprintf("a '%s' is missing on %s.", mark, s.where)
	}
	why := ""
	switch {
	case mark == ";":
		why = " Every statement and declaration ends with one."
	case len(s.after) == 0:
		why = " A line that opens a block ends with one."
	}
	return cause + why, hint + why
}

func unclosed(s slip) (cause, hint string) {
	closer := joined(s.fresh)
	switch {
	case s.inserts(")]") && len(closer) > 1:
		hint = "more brackets open on " + s.where + " than close."
		return fmt.Sprintf("%s '%s' is missing %s.", hint, closer, s.place()), hint
	case s.inserts(")]"):
		hint = fmt.Sprintf("a '%c' is never closed.", "(["[strings.Index(")]", closer)])
		return fmt.Sprintf("%s Its '%s' belongs %s.", hint, closer, s.place()), hint + " Look at " + s.where + "."
	case s.is("", "}"):
		hint = "a '{' is never closed."
		return fmt.Sprintf("%s Its '}' seems to belong %s.", hint, s.blockEdge()),
			hint + " Follow the indentation to find the block that has no end."
	}
	return "", ""
}

// blockEdge says where a brace goes, which is often on a line of its own.
func (s slip) blockEdge() string {
	if len(s.after) == 0 {
		return "after " + s.where
	}
	return s.place()
}

func unopened(s slip) (cause, hint string) {
	if !s.inserts("([{") || len(s.fresh) > 1 {
		return "", ""
	}
	opener := joined(s.fresh)
	closer := ")]}"[strings.Index("([{", opener)]
	return fmt.Sprintf("a '%s' is missing %s, so a later '%c' has nothing to close.", opener, s.place(), closer),
		fmt.Sprintf("a '%c' further on has nothing to close. Look at %s.", closer, s.where)
}

func unseparated(s slip) (cause, hint string) {
	hint = "two things stand side by side on " + s.where + ", with nothing between them."
	switch {
	case s.is("", ","):
		return fmt.Sprintf("a ',' is missing %s. Commas separate the items of a list.", s.place()), hint
	case s.is("", "+"):
		return fmt.Sprintf("a '+' is missing %s, to join it to what follows.", s.place()), hint
	case s.is("", "*") && len(s.before) > 0 && s.before[len(s.before)-1] != "(":
		return hint + " To multiply them, write '*'.", hint
	}
	return "", ""
}

// isMark reports whether tokens are one separator or bracket.
func isMark(tokens []syntax.Token) bool {
	return len(tokens) == 1 && len(tokens[0].Text) == 1 && strings.Contains(";:,.()[]{}", tokens[0].Text)
}

func strayMark(s slip) (cause, hint string) {
	if !isMark(s.old) || len(s.fresh) > 0 {
		return "", ""
	}
	mark := joined(s.old)
	if strings.Contains("()[]{}", mark) {
		return fmt.Sprintf("there is one '%s' too many on %s. It has no partner.", mark, s.where),
			"a bracket on " + s.where + " has no partner."
	}
	return fmt.Sprintf("the '%s' %s does not belong there.", mark, s.place()),
		s.where + " has a punctuation mark that does not belong."
}

func wrongMark(s slip) (cause, hint string) {
	if !isMark(s.old) || !isMark(s.fresh) {
		return "", ""
	}
	found := fmt.Sprintf("the '%s' %s", joined(s.old), s.place())
	return fmt.Sprintf("%s should be a '%s'.", found, joined(s.fresh)), found + " is not the mark that belongs there."
}
