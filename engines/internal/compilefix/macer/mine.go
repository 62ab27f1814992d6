package macer

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/rewrite"
)

// A larger fix is a rewrite, which no class could repeat.
const maxSteps, maxTokens = 3, 4

// MinedFix is one student's fix of one error, in the form that the classifiers learn from.
type MinedFix struct {
	Error    string   `json:"error"`
	Features []string `json:"features"`
	Steps    []step   `json:"steps"`
	Bigrams  []string `json:"bigrams"` // those that were edited

	outcome string
}

// Mine compares a broken program with its fix. It fails unless the fix is a small one of a single line near the error.
func (l Language) Mine(broken, fixed *syntax.File, e compiler.Error) (MinedFix, bool) {
	hunk, ok := change.SingleLine(broken, fixed)
	if !ok {
		return MinedFix{}, false
	}
	line := hunk.Old.Start
	var after []piece
	if hunk.Old.Start == hunk.Old.End { // a new line counts as the end of the one before
		line--
		if line < 0 {
			return MinedFix{}, false
		}
		after = l.piecesOf(broken, broken.Code[line])
	}
	if hunk.New.Start < hunk.New.End {
		after = append(after, l.piecesOf(fixed, fixed.Code[hunk.New.Start])...)
	}
	sites := l.surroundingsOf(broken, e).sites
	i := slices.IndexFunc(sites, func(s *site) bool { return s.line == line })
	if i < 0 {
		return MinedFix{}, false
	}
	s := sites[i]
	before := l.piecesOf(broken, broken.Code[line])

	mined := MinedFix{Error: s.near.id, Features: s.features()}
	var changes []rewrite.Change
	for _, h := range analysis.Diff(texts(before), texts(after)) {
		deleted, inserted := shown(before[h.Old.Start:h.Old.End]), shown(after[h.New.Start:h.New.End])
		isCode := func(p piece) bool { return !p.quoted || p.Text == `"` }
		if !slices.ContainsFunc(slices.Concat(deleted, inserted), isCode) {
			continue // only a string's contents changed
		}
		c := rewrite.Change{From: len(shown(before[:h.Old.Start]))}
		c.To = c.From + len(deleted)
		for _, p := range inserted {
			c.Insert = append(c.Insert, p.Token)
		}
		changes = append(changes, c)
		mined.Steps = append(mined.Steps, step{abstracts(deleted), abstracts(inserted)})
		mined.Bigrams = append(mined.Bigrams, s.bigram(c.From), s.bigram(c.To))
	}
	if len(changes) == 0 {
		return MinedFix{}, false
	}
	// A replacement that is repeated along the line is one step, which place repeats.
	first := mined.Steps[0]
	everywhere := len(first.Delete) == 1 && len(changes) == len(s.matches(first.Delete))
	if everywhere && change.Repeated(mined.Steps, step.tokens) {
		mined.Steps = mined.Steps[:1]
	}
	deleted, inserted := 0, 0
	for _, st := range mined.Steps {
		deleted += len(st.Delete)
		inserted += len(st.Insert)
	}
	mined.outcome = candidate{site: s, changes: changes}.outcome()
	return mined, len(mined.Steps) <= maxSteps && max(deleted, inserted) <= maxTokens
}

func (s step) tokens() (deleted, inserted []string) { return s.Delete, s.Insert }

func texts(pieces []piece) []string {
	all := make([]string, len(pieces))
	for i, p := range pieces {
		all[i] = p.Text
	}
	return all
}

// Abstract returns a whole program's abstract tokens, with a space between each two.
func (l Language) Abstract(file *syntax.File) string {
	var all []string
	for _, line := range file.Code {
		all = append(all, l.stream(file, line)...)
	}
	return strings.Join(all, " ")
}

// TrainingExample describes every candidate for a mined fix's error, and says which are the student's own.
// MACER's ranker is fitted to these.
func (w *Weights) TrainingExample(
	language Language, broken *syntax.File, e compiler.Error, mined MinedFix,
) (descriptions []learned.Description, right []bool) {
	for _, p := range w.generate(language, broken, e) {
		descriptions = append(descriptions, w.describe(p))
		right = append(right, p.outcome() == mined.outcome)
	}
	return descriptions, right
}
