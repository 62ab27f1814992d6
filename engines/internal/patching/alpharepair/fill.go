package alpharepair

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/prompt"
	"darn/engines/internal/patching/site"
	"darn/models"
)

const (
	maxGrowth  = 10  // how many tokens longer than the site's line a filled line may be
	minLogProb = -16 // below which a hypothesis is given up
	minSteps   = 2   // that are taken even when time is up
)

// Beam says how to search. One beam serves all masks, because a token costs far less in a wide step than in a
// narrow one.
type Beam struct {
	Width, Steps int
	// Blind leaves out the comment, so that the model writes what it expects and does not copy.
	Blind bool
}

// widthAfter narrows the beam as it goes. Later steps only serve long fills, which are less often right.
func (b Beam) widthAfter(step int) int { return max(b.Width*(12-step)/8, b.Width/2) }

// hypothesis is a line that is being written.
type hypothesis struct {
	place   patch.Place
	stem    int // which of the first hypotheses it grew from
	ids     []int32
	text    string
	tokens  []syntax.Token // of text
	logProb float64        // since the stem
}

// hypothesisKey is equal for hypotheses that differ only in spacing.
type hypothesisKey struct {
	place patch.Place
	code  string
}

// beamSearch is the state of one call of Fills.
type beamSearch struct {
	model  Model
	prompt prompt.Prompt
	site   *site.Site
	scope  scope
	masks  []mask
	stems  []string // each mask's prefix, as text
	seen   map[hypothesisKey]bool
	fills  map[patch.Key]site.Draft
}

// Fills fills every mask of a line by beam search. A patch's prior is the model's probability of its fill, and the
// likeliest come first. When time is up, it returns what it has finished.
func Fills(ctx context.Context, m Model, l Language, s *site.Site, b Beam, until time.Time) ([]patch.Patch, error) {
	if s.TooLong() {
		return nil, nil
	}
	newPrompt := prompt.New
	if b.Blind {
		newPrompt = prompt.Blind
	}
	search := &beamSearch{
		model:  m,
		prompt: newPrompt(m, s),
		site:   s,
		scope:  scopeOf(s, l),
		masks:  masksOf(s, l),
		seen:   map[hypothesisKey]bool{},
		fills:  map[patch.Key]site.Draft{},
	}
	beam := search.start()
	for step := 0; len(beam) > 0 && step <= b.Steps; step++ {
		if step >= minSteps && !time.Now().Before(until) {
			break
		}
		grown, err := search.step(ctx, beam)
		if err != nil {
			return nil, err
		}
		beam = search.narrow(grown, b.widthAfter(step))
	}
	var patches []patch.Patch
	for _, draft := range search.fills {
		patches = append(patches, s.Patch(Generator, draft))
	}
	slices.SortFunc(patches, likeliestFirst)
	return patches, nil
}

// start returns a hypothesis for each different prefix of the masks.
func (s *beamSearch) start() (beam []hypothesis) {
	for _, m := range s.masks {
		prefix := m.prefix(s.site)
		text := syntax.Format(prefix)
		s.stems = append(s.stems, text)
		key := hypothesisKey{m.place, text}
		if s.seen[key] {
			continue
		}
		s.seen[key] = true
		ids := s.prompt.Begin(m.place, text)
		beam = append(beam, hypothesis{place: m.place, stem: len(beam), ids: ids, text: text, tokens: prefix})
	}
	return beam
}

// step has the model read every hypothesis. It keeps the fills that can end here, and returns each hypothesis with
// each token that might come next.
func (s *beamSearch) step(ctx context.Context, beam []hypothesis) (grown []hypothesis, err error) {
	tree := models.Tree{Prefix: s.prompt.Context}
	for _, h := range beam {
		tree.Branches = append(tree.Branches, h.ids)
	}
	readings, err := s.model.Read(ctx, tree)
	if err != nil {
		return nil, err
	}
	for i, h := range beam {
		for j, m := range s.masks {
			if m.place == h.place && strings.HasPrefix(h.text, s.stems[j]) {
				s.rejoin(h, m, readings[i])
			}
		}
		grown = append(grown, s.grow(h, readings[i])...)
	}
	return grown, nil
}

// rejoin ends a fill here, if the model can see the mask's suffix coming next.
func (s *beamSearch) rejoin(h hypothesis, m mask, reading models.Reading) {
	suffix := m.suffix(s.site)
	if len(h.tokens) == 0 || len(h.tokens)+len(suffix) > len(s.site.Line.Tokens)+maxGrowth {
		return
	}
	suffixText := syntax.Format(suffix)
	for _, choice := range reading.Next {
		piece := s.model.Piece(choice.Token)
		if (len(suffix) == 0 && s.endsLine(piece)) || startsSuffix(piece, suffix, suffixText) {
			chance := math.Exp(h.logProb + float64(choice.LogProb))
			s.keep(site.Draft{Place: m.place, Tokens: slices.Concat(h.tokens, suffix), Source: m.name, Chance: chance})
			return
		}
	}
}

// endsLine reports whether a piece is a newline, or the special token with which a model ends an infill.
func (s *beamSearch) endsLine(piece string) bool {
	return strings.HasPrefix(piece, "\n") || (s.prompt.Infills && piece == "")
}

// startsSuffix reports whether a piece is the beginning of a suffix.
func startsSuffix(piece string, suffix []syntax.Token, suffixText string) bool {
	word := strings.TrimLeft(piece, " ")
	if word == "" || !strings.HasPrefix(suffixText, word) {
		return false
	}
	// A piece that is only the start of an operator may be the start of another.
	return len(word) >= len(suffix[0].Text) || suffix[0].Kind != syntax.Punctuation
}

// keep records a filled mask, unless it is no change or has no chance of compiling.
func (s *beamSearch) keep(d site.Draft) {
	var old []string
	if d.Side == patch.Instead {
		old = s.site.Texts
	}
	fresh := syntax.Texts(d.Tokens)
	sameNesting := syntax.Imbalance(old) == syntax.Imbalance(fresh) && endsInColon(old) == endsInColon(fresh)
	if slices.Equal(old, fresh) || !sameNesting || !s.scope.allows(d.Tokens, true) {
		return
	}
	key := s.site.Key(d)
	if known, ok := s.fills[key]; !ok || known.Chance < d.Chance {
		s.fills[key] = d
	}
}

func endsInColon(texts []string) bool { return len(texts) > 0 && texts[len(texts)-1] == ":" }

// grow extends a hypothesis by each choice that is likely enough, and is more code on the same line.
func (s *beamSearch) grow(h hypothesis, reading models.Reading) (grown []hypothesis) {
	for _, choice := range reading.Next {
		piece := s.model.Piece(choice.Token)
		logProb := h.logProb + float64(choice.LogProb)
		text := strings.TrimLeft(h.text+piece, " ")
		if logProb < minLogProb || text == h.text || strings.ContainsFunc(piece, outsidePrintableASCII) {
			continue
		}
		added := text[max(len(h.text)-1, 0):] // with the character before it, which may be half of a comment's mark
		startsComment := strings.Contains(added, s.site.File.Language.LineComment) || strings.Contains(added, "/*")
		if startsComment || strings.HasSuffix(added, "  ") {
			continue
		}
		ids := append(slices.Clip(h.ids), choice.Token)
		grown = append(grown, hypothesis{place: h.place, stem: h.stem, ids: ids, text: text, logProb: logProb})
	}
	return grown
}

func outsidePrintableASCII(r rune) bool { return r < ' ' || r > '~' }

// narrow keeps the likeliest hypotheses that are new and could be code. No stem takes much over a fifth of the beam.
func (s *beamSearch) narrow(grown []hypothesis, width int) (beam []hypothesis) {
	slices.SortStableFunc(grown, func(a, b hypothesis) int { return cmp.Compare(b.logProb, a.logProb) })
	taken := map[int]int{}
	for _, h := range grown {
		if len(beam) == width {
			break
		}
		if taken[h.stem] > width/5 {
			continue
		}
		// Another spacing of the same code is the same hypothesis. One that merely copies the line has
		// become a later mask's stem.
		h.tokens = s.site.File.Language.Lex(h.text)
		key := hypothesisKey{h.place, syntax.Format(h.tokens)}
		if strings.HasSuffix(h.text, " ") {
			key.code += " "
		}
		if !s.seen[key] && s.scope.allows(h.tokens, false) {
			s.seen[key] = true
			taken[h.stem]++
			beam = append(beam, h)
		}
	}
	return beam
}
