package engines

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/settings"
)

const (
	// standingOut is the least score for which a line of a project gets a hint or a hover that nobody asked for.
	standingOut = 0.3
	// editedOdds multiplies the odds of a line that has just been edited.
	editedOdds = 4
)

// inProject reports whether the program is part of a developer's project, where nearly all code is right.
func (p *Program) inProject() bool { return settings.InProject(p.source.Path) }

// Hints returns the Suspects that are shown unprompted: those that are not switched off, dismissed or marked.
func (p *Program) Hints(lines []Line, marks []Mark) []Suspect {
	return slices.DeleteFunc(p.Suspects(lines), func(s Suspect) bool {
		return p.Hidden.Hints || p.isDismissed(s.Finding) || !p.Remarkable(s) ||
			slices.ContainsFunc(marks, func(m Mark) bool { return m.Kind == Suspicious && m.Span.Touches(s.Span) })
	})
}

// Remarkable reports whether darn may speak of a line unasked. It must rank high, and in a project it must also stand out.
func (p *Program) Remarkable(s Suspect) bool {
	return s.High() && (s.Line.standsOut || !p.inProject())
}

// FavourEdited returns the lines, with higher scores for those whose code an earlier text does not have.
func (p *Program) FavourEdited(lines []Line, earlier string) []Line {
	file := p.subject.File
	if earlier == file.Text {
		return lines
	}
	old := spelling(file.Language.Lex(earlier))
	lines = slices.Clone(lines)
	for i, line := range lines {
		if !strings.Contains(old, spelling(file.Code[p.codeLine(line.Number)].Tokens)) {
			lines[i].Score = editedOdds * line.Score / (1 + (editedOdds-1)*line.Score)
		}
	}
	return lines
}

// spelling gives tokens in a form in which one run of them can be sought in another.
func spelling(tokens []syntax.Token) string {
	return " " + strings.Join(syntax.Texts(tokens), " ") + " "
}
