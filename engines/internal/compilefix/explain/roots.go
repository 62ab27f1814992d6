package explain

import (
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// Roots returns the indexes of the errors that are worth showing. The others probably follow from one of
// these, and will show if they outlast it.
func (rules Rules) Roots(file *syntax.File, errs []compiler.Error) []int {
	var roots []int
	explained := make([]Explanation, len(errs))
	unbalanced := syntax.Imbalance(syntax.Texts(file.Tokens)) > 0
	for i, e := range errs {
		explained[i] = rules.Explain(e)
		if !slices.ContainsFunc(roots, func(root int) bool {
			return rules.repeats(errs[root], e) ||
				follows(file, errs[root], e, explained[root], explained[i], unbalanced)
		}) {
			roots = append(roots, i)
		}
	}
	return roots
}

// repeats reports whether an error is at the very place of an earlier one. It is asked only of a compiler whose
// messages need rewording, since that is the kind which says one thing twice.
func (rules Rules) repeats(root, e compiler.Error) bool {
	return root.At == e.At && rules.Restate(root.Message)+rules.Restate(e.Message) != root.Message+e.Message
}

// follows reports whether e is probably an effect of an earlier error, root.
func follows(file *syntax.File, root, e compiler.Error, cause, effect Explanation, unbalanced bool) bool {
	rootLine, line := file.Lines.At(root.At), file.Lines.At(e.At)
	sameMistake := effect.Name != "" && cause.Name == effect.Name && cause.Code == effect.Code
	switch {
	case sameMistake && e.Phase != compiler.Parsing:
		return true
	case cause.Code == UnknownName && file.TokenFrom(e.At)-file.TokenFrom(root.At) <= 1 && e.Phase == compiler.Parsing:
		return line == rootLine // a misspelled keyword is taken for a name, and then the statement makes no sense
	case followsUnknownType(file, root, e, cause, effect):
		return true
	case root.Phase != compiler.Parsing:
		return false
	case line == rootLine:
		return true
	case e.Phase == compiler.Parsing: // after a lost bracket or quote, the compiler is reading another program
		unclosed := cause.Code == UnclosedString || cause.Code == UnclosedComment
		return unbalanced || unclosed || cause.Code == StrayCharacter && line == rootLine+1
	case effect.Code == UnknownName: // the broken statement may be the one that declares it
		start := file.TokenFrom(file.Lines.Span(max(rootLine-1, 0)).Start)
		end := file.TokenFrom(file.Lines.Span(rootLine).End)
		return slices.Contains(syntax.Texts(file.Tokens[start:end]), effect.Name)
	}
	return false
}

// followsUnknownType reports whether the root is the unknown type of a declaration, and e is in the rest of that or
// says that its variable is unknown. Only symbols that record their type as it is written show such a declaration.
func followsUnknownType(file *syntax.File, root, e compiler.Error, cause, effect Explanation) bool {
	if cause.Name == "" || !slices.Contains([]Code{UnknownName, UnknownType, UnknownMember}, cause.Code) {
		return false
	}
	line := file.Lines.At(root.At)
	return slices.ContainsFunc(file.Symbols, func(s syntax.Symbol) bool {
		if s.At < root.At || file.Lines.At(s.At) != line || !strings.Contains(s.Written, cause.Name) {
			return false
		}
		isUsedThere := slices.ContainsFunc(file.Code[min(file.CodeFrom(file.Lines.At(e.At)), len(file.Code)-1)].Tokens,
			func(t syntax.Token) bool { return t.Text == s.Name })
		return isUsedThere && (effect.Name == s.Name || effect.Code != UnknownName && effect.Code != UnknownType)
	})
}
