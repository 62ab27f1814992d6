package compilefix

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix/explain"
)

type verdict uint8

const (
	// rejected: the target is still there, or the edit causes an error.
	rejected verdict = iota
	// doubtful: the edit gets the compiler further, to an error that it may have caused. Only going on to
	// a program that builds shows that it was right.
	doubtful
	// accepted: the target is gone, and any new error was hidden by it.
	accepted
)

func judge(s *verify.Subject, target compiler.Error, o verify.Variant) verdict {
	if len(o.Errors) == 0 {
		return accepted
	}
	file := s.File
	gain := balanced(file, o)
	if gain < 0 {
		return rejected
	}
	// However many braces are missing, the compiler says so once.
	if gain > 0 && explain.Of(file.Language, target).Code == explain.MissingBrace && len(o.Errors) <= len(s.Errors) &&
		!slices.ContainsFunc(o.New, func(e compiler.Error) bool { return e.Message != target.Message }) &&
		slices.ContainsFunc(o.Errors, func(e compiler.Error) bool { return e.Message == target.Message }) {
		return doubtful
	}
	edited := analysis.Span{Start: o.Edits[0].Start, End: o.Edits[len(o.Edits)-1].End}
	if !slices.ContainsFunc(o.Gone, target.Same) {
		// A line can have the same mistake twice, and the compiler may report only the first.
		stuck := slices.ContainsFunc(o.Errors, func(e compiler.Error) bool {
			origin, _ := o.Edits.Origin(e.At)
			return verify.Gist(e) == verify.Gist(target) && file.TokenFrom(origin) <= file.TokenFrom(max(edited.End, target.At))+1
		})
		if stuck || len(o.New) > 0 {
			return rejected
		}
		return doubtful
	}
	v := accepted
	for _, e := range o.New {
		v = min(v, judgeNew(file, target, o.Edits, edited, e))
	}
	return v
}

// balanced counts the brackets to which edits give a partner, less those that lose one. The whole file is read
// again only for an edit that has a bracket, or may move one into a string or a comment.
func balanced(file *syntax.File, o verify.Variant) int {
	if !slices.ContainsFunc(o.Edits, func(e analysis.Edit) bool {
		return strings.ContainsAny(file.Text[max(e.Start-1, 0):e.End]+e.Text, "\"'/*#\\") || strings.ContainsAny(file.Text[e.Start:e.End]+e.Text, "()[]{}\r\n")
	}) {
		return 0
	}
	imbalance := func(text string) int { return syntax.Imbalance(syntax.Texts(file.Language.Lex(text))) }
	return imbalance(file.Text) - imbalance(o.Text)
}

// judgeNew decides whether the target was hiding an error that appears after an edit.
func judgeNew(file *syntax.File, target compiler.Error, edits analysis.Edits, edited analysis.Span, e compiler.Error) verdict {
	origin, written := edits.Origin(e.At)
	at := file.TokenFrom(origin)
	beside := written || at >= file.TokenFrom(edited.Start)-1 && at <= file.TokenFrom(edited.End)
	line, lastLine := file.Lines.At(origin), file.Lines.At(max(edited.End, target.At))
	switch {
	case e.Phase == compiler.Linking:
		called := at+1 < len(file.Tokens) && file.Tokens[at+1].Text == "("
		if !written && called && e.Message != target.Message {
			return accepted
		}
		if !written && called { // another call of the same misspelling
			return doubtful
		}
		return rejected
	case line > lastLine && verify.Gist(e) == verify.Gist(target): // gcc reports a name once in each function
		return accepted
	case removesQuoted(file, edits, e):
		return rejected
	case target.Phase == compiler.Parsing && !beside && (line > lastLine || explain.Of(file.Language, e).Code == explain.UnknownName):
		return accepted
	case target.Phase < e.Phase && line != lastLine && file.Language != syntax.C: // which finish a phase before the next
		return accepted
	case origin > edited.End && !beside || target.Phase < e.Phase && !written:
		return doubtful
	}
	return rejected
}

// removesQuoted reports whether the edits take away a name that the error is about.
func removesQuoted(file *syntax.File, edits analysis.Edits, e compiler.Error) bool {
	return slices.ContainsFunc(edits, func(edit analysis.Edit) bool {
		return slices.ContainsFunc(file.Language.Lex(file.Text[edit.Start:edit.End]), func(t syntax.Token) bool {
			return t.Kind == syntax.Name && (slices.Contains(e.Quotes(), t.Text) || explain.Of(file.Language, e).Name == t.Text)
		})
	})
}
