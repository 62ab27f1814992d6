package macer

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/rewrite"
)

// A larger fix is a rewrite, which no class could repeat.
const maxSteps, maxTokens = 3, 4

// Lesson is one student's fix of one error, in the form that the classifiers learn from.
type Lesson struct {
	Error    string   `json:"error"`
	Features []string `json:"features"`
	Steps    []step   `json:"steps"`
	Bigrams  []string `json:"bigrams"` // those that were edited

	outcome string
}

// Mine compares a broken program with its fix, which replaces, adds or removes the one line of hunk.
// It fails if the fix is too far from the error or too large.
func Mine(broken, fixed *syntax.File, hunk analysis.Hunk, e compiler.Error) (Lesson, bool) {
	line := hunk.Old.Start
	var after []piece
	if hunk.Old.Start == hunk.Old.End { // a new line counts as the end of the one before
		if line--; line < 0 {
			return Lesson{}, false
		}
		after = piecesOf(broken, broken.Code[line])
	}
	if hunk.New.Start < hunk.New.End {
		after = append(after, piecesOf(fixed, fixed.Code[hunk.New.Start])...)
	}
	sites := newScene(broken, e).sites
	i := slices.IndexFunc(sites, func(s *site) bool { return s.line == line })
	if i < 0 {
		return Lesson{}, false
	}
	s, before := sites[i], piecesOf(broken, broken.Code[line])

	lesson := Lesson{Error: s.scene.id, Features: s.features()}
	var changes []rewrite.Change
	for _, h := range analysis.Diff(texts(before), texts(after)) {
		deleted, inserted := shown(before[h.Old.Start:h.Old.End]), shown(after[h.New.Start:h.New.End])
		if !slices.ContainsFunc(slices.Concat(deleted, inserted), func(p piece) bool { return !p.quoted || p.Text == `"` }) {
			continue // only a string's contents changed
		}
		c := rewrite.Change{From: len(shown(before[:h.Old.Start]))}
		c.To = c.From + len(deleted)
		for _, p := range inserted {
			c.Insert = append(c.Insert, p.Token)
		}
		changes = append(changes, c)
		lesson.Steps = append(lesson.Steps, step{abstracts(deleted), abstracts(inserted)})
		lesson.Bigrams = append(lesson.Bigrams, s.bigram(c.From), s.bigram(c.To))
	}
	if len(changes) == 0 {
		return Lesson{}, false
	}
	// A replacement that is repeated along the line is one step, which place repeats.
	if first := lesson.Steps[0]; len(first.Delete) == 1 && len(changes) == len(s.matches(first.Delete)) &&
		!slices.ContainsFunc(lesson.Steps, func(st step) bool {
			return !slices.Equal(st.Delete, first.Delete) || !slices.Equal(st.Insert, first.Insert)
		}) {
		lesson.Steps = lesson.Steps[:1]
	}
	deleted, inserted := 0, 0
	for _, st := range lesson.Steps {
		deleted, inserted = deleted+len(st.Delete), inserted+len(st.Insert)
	}
	lesson.outcome = Proposal{site: s, changes: changes}.outcome()
	return lesson, len(lesson.Steps) <= maxSteps && max(deleted, inserted) <= maxTokens
}

func texts(pieces []piece) []string {
	all := make([]string, len(pieces))
	for i, p := range pieces {
		all[i] = p.Text
	}
	return all
}

// Abstract returns a whole program's abstract tokens, with a space between each two.
func Abstract(file *syntax.File) string {
	var all []string
	for _, line := range file.Code {
		all = append(all, stream(file, line)...)
	}
	return strings.Join(all, " ")
}

// Rehearse describes every proposal for the error of a lesson, and says which are the student's own fix.
// The ranker is fitted to these.
func (w *Weights) Rehearse(broken *syntax.File, e compiler.Error, lesson Lesson) (descriptions []learned.Description, right []bool) {
	for _, p := range w.generate(broken, e) {
		descriptions, right = append(descriptions, w.describe(p)), append(right, p.outcome() == lesson.outcome)
	}
	return descriptions, right
}
