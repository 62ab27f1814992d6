package propose

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
)

// Plausibility says how far a proposal's prior can be believed.
type Plausibility uint8

const (
	// Plausible is a proposal that keeps what its author wrote, or that a source vouches for.
	Plausible Plausibility = iota
	// Unproven is one that only MACER suggests, with weights that have seen no student's mistakes.
	Unproven
	// Altering is one that changes an operator or a keyword, and so may change what the code means.
	Altering
	// Lossy is one that throws something away, as students' own fixes often do.
	Lossy
	// Swapping is one that puts one counter or array for another, as they often do too.
	Swapping
	// Implausible is one that is not to be trusted, whatever its prior.
	Implausible
)

// plausibility looks at what a proposal throws away and what it makes up. It is told whether the priors were
// fitted to students' own mistakes.
func (p *Problem) plausibility(proposed proposal, fitted bool) Plausibility {
	if proposed.vouched() {
		return Plausible
	}
	x := p.exchangeOf(proposed.Edits)
	onlyLearned := proposed.Origin.Generator == MACER && len(proposed.bySource) == 1
	switch {
	case p.losesSign(proposed.Edits) || p.pairsWithItself(proposed.Edits):
		return Implausible
	case len(x.lost) > 0 && len(x.gained) == 0 && fitted && p.oftenDropped(x.lost):
		return Lossy
	case len(x.lost) > 0 && len(x.gained) > 0 && fitted && p.oftenSwapped(x):
		return Swapping
	case len(x.lost) > 0:
		return Implausible
	case onlyLearned && !fitted && len(x.gained) > 0:
		return Implausible
	case onlyLearned && !fitted:
		return Unproven
	case onlyLearned && len(x.gained) == 0 && !p.onlyDelimits(proposed.Edits):
		return Altering
	}
	return Plausible
}

// vouched reports whether something that knows this very mistake has suggested the proposal.
func (p proposal) vouched() bool {
	_, redeclared := p.bySource[redeclaration]
	translates := strings.Contains(p.bySource[spelling].Origin.Rule, borrowed)
	return p.confidence > 0 || p.ruled || redeclared || translates
}

// onlyDelimits reports whether edits change nothing but separators, parentheses, braces and spaces.
func (p *Problem) onlyDelimits(edits analysis.Edits) bool {
	return !slices.ContainsFunc(edits, func(e analysis.Edit) bool {
		return strings.Trim(p.File.Text[e.Start:e.End]+e.Text, ";,(){} \t\r\n") != ""
	})
}

// oftenDropped reports whether students' own fixes often drop such words: an argument too many, a name's second
// declaration, or a stray number.
func (p *Problem) oftenDropped(words []string) bool {
	isName := func(word string) bool { return word[0] > '9' }
	spareArgument := p.Is(explain.ArgumentCount) && !slices.ContainsFunc(words, p.isCalled)
	redeclared := p.Is(explain.DeclaredTwice, explain.ConflictingType) && slices.Equal(words, []string{p.Name})
	return spareArgument || redeclared && !p.isCalled(p.Name) || !slices.ContainsFunc(words, isName)
}

// oftenSwapped reports whether an exchange puts one counter or array for another.
func (p *Problem) oftenSwapped(x exchange) bool {
	const counter = 2 // the length of a name that says nothing of what it holds
	fresh, visible := p.Visible[x.gained[0]]
	if !visible || fresh.Role != syntax.Variable || !allSame(x.lost) || !allSame(x.gained) || p.isCalled(x.lost[0]) {
		return false
	}
	return len(x.lost[0]) <= counter || p.isFollowedBy(x.lost[0], "[")
}

// repeatsName reports whether edits write a name that the error's line has already.
func (p *Problem) repeatsName(edits analysis.Edits) bool {
	line := syntax.Texts(p.File.Code[p.Line].Tokens)
	onLine := func(name string) bool { return slices.Contains(line, name) }
	return slices.ContainsFunc(p.exchangeOf(edits).gained, onLine)
}

func (p *Problem) isCalled(name string) bool { return p.isFollowedBy(name, "(") }

// isFollowedBy reports whether a name stands before a token on the error's line.
func (p *Problem) isFollowedBy(name, next string) bool {
	line := p.File.Code[p.Line].Tokens
	for i := 1; i < len(line); i++ {
		if line[i-1].Text == name && line[i].Text == next {
			return true
		}
	}
	return false
}

// losesSign reports whether edits drop a typographic operator, such as a long dash, without writing its plain form.
func (p *Problem) losesSign(edits analysis.Edits) bool {
	return slices.ContainsFunc(edits, func(e analysis.Edit) bool {
		return strings.ContainsFunc(p.File.Text[e.Start:e.End], func(r rune) bool {
			plain := lookAlikes[r]
			kept := strings.Contains(e.Text, plain) || strings.ContainsRune(e.Text, r)
			return strings.ContainsAny(plain, "-*/=") && !kept
		})
	})
}

// pairsWithItself reports whether edits make a variable meet itself, as in "n > n" or "n = n".
func (p *Problem) pairsWithItself(edits analysis.Edits) bool {
	count := func(line []syntax.Token) (pairs int) {
		ends := []string{"", ";", ":", ",", ")", "(", "&&", "||", "and", "or", "if", "elif", "while", "return"}
		texts := slices.Concat([]string{""}, syntax.Texts(line), []string{""})
		for i := 2; i+2 < len(texts); i++ {
			relates := slices.Contains([]string{"<", ">", "<=", ">=", "==", "!=", "=", "-", "/"}, texts[i])
			whole := slices.Contains(ends, texts[i-2]) && slices.Contains(ends, texts[i+2])
			if relates && whole && texts[i-1] == texts[i+1] {
				pairs++
			}
		}
		return pairs
	}
	before, after := p.firstEditedLine(edits)
	return count(after) > count(before)
}

// firstEditedLine returns the tokens of the line on which edits start, without them and with them.
func (p *Problem) firstEditedLine(edits analysis.Edits) (before, after []syntax.Token) {
	if len(edits) == 0 {
		return nil, nil
	}
	line := p.File.Lines.Span(p.File.Lines.At(edits[0].Start))
	var within analysis.Edits
	for _, e := range edits {
		if line.Start <= e.Start && e.End <= line.End {
			span := analysis.Span{Start: e.Start - line.Start, End: e.End - line.Start}
			within = append(within, analysis.Edit{Span: span, Text: e.Text})
		}
	}
	text := p.File.Text[line.Start:line.End]
	return p.File.Language.Lex(text), p.File.Language.Lex(within.Apply(text))
}
