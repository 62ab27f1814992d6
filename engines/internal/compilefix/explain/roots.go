package explain

import (
	"slices"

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
			return follows(file, errs[root], e, explained[root], explained[i], unbalanced)
		}) {
			roots = append(roots, i)
		}
	}
	return roots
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
