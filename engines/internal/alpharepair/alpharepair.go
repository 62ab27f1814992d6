// Package alpharepair writes patches for one line by cloze, with no repair training (Xia and Zhang, 2022).
// It shows the backbone the line as a comment, masks parts of it, fills the masks by beam search, and
// reranks the results with the code that follows. It does not know which line is faulty, or how a patch
// is checked.
//
// The backbone reads left to right, so a fill is generated from the mask's prefix and then rejoined to
// its suffix.
package alpharepair

import (
	"cmp"
	"context"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/rewrite"
	"darn/models"
)

// The search narrows in stages, each dearer for a candidate than the last.
const (
	toCheck  = 128 // compiled
	toFinish = 80  // read to the end of the line
	toRerank = 40  // read with the code that follows
	// maxLineTokens is far above a line of logic. A longer line is data.
	maxLineTokens = 120
)

// Patch is a candidate for one line.
type Patch struct {
	Edits analysis.Edits
	Title string
	Mask  string // the name of the mask that gave it
	// Old and New are the line before and after. One is empty where a line is added or removed.
	Old, New []syntax.Token
	// Before and After are the tokens that the backbone read after the shared context, without the patch
	// and with it. Both end in the same following code, which is Following tokens long.
	Before, After []int32
	Following     int
}

// Result holds a line's patches, likeliest first.
type Result struct {
	Context []int32 // the code before the line
	Patches []Patch
}

// Check reports which of several patches are sound.
type Check func(context.Context, []analysis.Edits) ([]bool, error)

type search struct {
	model  *models.Model
	file   *syntax.File
	line   syntax.Line
	writer rewrite.Writer
	prompt prompt
	names  map[string]bool // those that a fill may use
	drafts map[draftKey]*draft
}

// draft is a patch that is still being scored.
type draft struct {
	mask   mask
	tokens []syntax.Token // the new line
	score  float64
}

type draftKey struct {
	place place
	code  string
}

// Propose writes patches at file.Code[index]. As the deadline nears it narrows the search, and returns
// what it has finished.
func Propose(ctx context.Context, m *models.Model, file *syntax.File, index int, check Check, deadline time.Time) (Result, error) {
	s := newSearch(m, file, index)
	result := Result{Context: s.prompt.context}
	if len(s.line.Tokens) > maxLineTokens {
		return result, nil
	}
	start := time.Now()
	until := func(share float64) time.Time { return start.Add(time.Duration(share * float64(deadline.Sub(start)))) }

	masks := s.masks()
	if err := s.generate(ctx, masks, until(0.35)); err != nil {
		return result, err
	}
	if err := s.choose(ctx, masks, until(0.5)); err != nil {
		return result, err
	}
	var drafts []*draft
	for _, d := range s.drafts {
		drafts = append(drafts, d)
	}
	drafts, err := s.sound(ctx, best(drafts, toCheck), check)
	if err != nil {
		return result, err
	}
	if drafts, err = s.rescore(ctx, best(drafts, toFinish), toLineEnd, until(0.7)); err != nil {
		return result, err
	}
	if drafts, err = s.rescore(ctx, best(drafts, toRerank), withFollowing, until(0.9)); err != nil {
		return result, err
	}
	for _, d := range best(drafts, toRerank) {
		result.Patches = append(result.Patches, s.patch(d))
	}
	return result, nil
}

// Given describes a patch that is already known, for training. Of old and fresh, old is either the line
// at index, or empty to put fresh before it.
func Given(m *models.Model, file *syntax.File, index int, old, fresh []syntax.Token) Patch {
	d := &draft{tokens: fresh}
	if len(old) == 0 {
		d.mask.place = above
	}
	return newSearch(m, file, index).patch(d)
}

func newSearch(m *models.Model, file *syntax.File, index int) *search {
	s := &search{
		model: m, file: file, line: file.Code[index], writer: rewrite.For(file),
		prompt: newPrompt(m, file, index), names: map[string]bool{}, drafts: map[draftKey]*draft{},
	}
	for _, name := range file.Language.Library {
		s.names[name] = true
	}
	for _, t := range file.Tokens { // a name that the file uses and never declares is some library's
		s.names[t.Text] = t.Kind == syntax.Name
	}
	for _, symbol := range file.Symbols {
		s.names[symbol.Name] = false
	}
	for _, symbol := range file.Visible(s.line.Span()) {
		s.names[symbol.Name] = true
	}
	return s
}

// offer keeps a filled mask, unless it is no change or has no chance of parsing.
func (s *search) offer(m mask, tokens []syntax.Token, logProb float64) {
	key := draftKey{m.place, syntax.Format(tokens)}
	if m.place == instead {
		if key.code == syntax.Format(s.line.Tokens) || !sameBrackets(tokens, s.line.Tokens) {
			return
		}
	} else if len(tokens) == 0 || !sameBrackets(tokens, nil) {
		return
	}
	if d := s.drafts[key]; d == nil || d.score < m.score(logProb) {
		s.drafts[key] = &draft{m, tokens, m.score(logProb)}
	}
}

func sameBrackets(a, b []syntax.Token) bool {
	return syntax.Imbalance(syntax.Texts(a)) == syntax.Imbalance(syntax.Texts(b))
}

func best(drafts []*draft, n int) []*draft {
	slices.SortFunc(drafts, func(a, b *draft) int {
		if c := cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.mask.place, b.mask.place)); c != 0 {
			return c
		}
		return slices.Compare(syntax.Texts(a.tokens), syntax.Texts(b.tokens))
	})
	return drafts[:min(len(drafts), n)]
}

func (s *search) sound(ctx context.Context, drafts []*draft, check Check) ([]*draft, error) {
	edits := make([]analysis.Edits, len(drafts))
	for i, d := range drafts {
		edits[i], _ = s.edits(d)
	}
	ok, err := check(ctx, edits)
	var kept []*draft
	for i := range ok {
		if ok[i] {
			kept = append(kept, drafts[i])
		}
	}
	return kept, err
}
