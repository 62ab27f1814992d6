package alpharepair

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

const (
	maxGrowth = 10 // tokens, over the line's length
	minCost   = -16
)

// Beam says how to search. One beam serves all masks, because a token costs far less in a wide step than in a
// narrow one.
type Beam struct {
	Width, Steps int
	// Blind leaves out the comment, so that the backbone writes what it expects and does not copy.
	Blind bool
}

// hypothesis is a line that is being written.
type hypothesis struct {
	place   mutation.Place
	stem    int // the root that it grew from
	ids     []int32
	text    string
	tokens  []syntax.Token // of text
	logProb float64        // since the stem
}

type written struct {
	place mutation.Place
	code  string
}

type search struct {
	prompt
	site  *mutation.Site
	scope scope
	seen  map[written]bool
	fills map[mutation.Key]Scored
}

// Fills fills every mask by beam search, with the model that writes patches. Each fill has its log-probability, and the likeliest come first.
func Fills(ctx context.Context, m *models.Model, site *mutation.Site, b Beam, until time.Time) ([]Scored, error) {
	if len(site.Line.Tokens) > mutation.MaxLineTokens {
		return nil, nil
	}
	m = m.Writer()
	s := search{newPrompt(m, site, !b.Blind), site, scopeOf(site), map[written]bool{}, map[mutation.Key]Scored{}}
	masks := masksOf(site)
	var beam []hypothesis
	stems := make([]string, len(masks))
	for i, m := range masks {
		prefix, _ := m.kept(site)
		stems[i] = syntax.Format(prefix)
		if key := (written{m.place, stems[i]}); !s.seen[key] {
			s.seen[key] = true
			beam = append(beam, hypothesis{m.place, len(beam), s.begun(m.place, key.code), key.code, prefix, 0})
		}
	}
	for step := 0; len(beam) > 0 && step <= b.Steps && (step < 2 || time.Now().Before(until)); step++ {
		tree := models.Tree{Prefix: s.context}
		for _, h := range beam {
			tree.Branches = append(tree.Branches, h.ids)
		}
		readings, err := m.Read(ctx, tree)
		if err != nil {
			return nil, err
		}
		var grown []hypothesis
		for i, h := range beam {
			for j, m := range masks {
				if m.place == h.place && strings.HasPrefix(h.text, stems[j]) {
					s.rejoin(h, m, readings[i])
				}
			}
			grown = append(grown, s.grow(h, readings[i])...)
		}
		// Later steps only serve long fills, which are less often right.
		beam = s.narrow(grown, max(b.Width*(12-step)/8, b.Width/2))
	}
	return best(slices.Collect(maps.Values(s.fills)), len(s.fills)), nil
}

// rejoin ends a fill here, if the backbone can see the mask's suffix coming next.
func (s *search) rejoin(h hypothesis, m mask, reading models.Reading) {
	_, suffix := m.kept(s.site)
	if len(h.tokens) == 0 || len(h.tokens)+len(suffix) > len(s.site.Line.Tokens)+maxGrowth {
		return
	}
	rest := syntax.Format(suffix)
	for _, choice := range reading.Next {
		piece := s.model.Piece(choice.Token)
		word := strings.TrimLeft(piece, " ")
		ends := rest == "" && (strings.HasPrefix(piece, "\n") || s.infills && piece == "")
		// A piece that is only the start of the suffix's first token may be the start of another.
		joins := word != "" && strings.HasPrefix(rest, word) && (len(word) >= len(suffix[0].Text) || suffix[0].Kind != syntax.Punctuation)
		if ends || joins {
			s.offer(mutation.Draft{Place: m.place, Tokens: slices.Concat(h.tokens, suffix), Source: m.name}, h.logProb+float64(choice.LogProb))
			return
		}
	}
}

// offer keeps a filled mask, unless it is no change or has no chance of parsing.
func (s *search) offer(d mutation.Draft, logProb float64) {
	var old []string
	if d.Side == mutation.Instead {
		old = syntax.Texts(s.site.Line.Tokens)
	}
	fresh := syntax.Texts(d.Tokens)
	opens := func(texts []string) bool { return len(texts) > 0 && texts[len(texts)-1] == ":" }
	if slices.Equal(old, fresh) || syntax.Imbalance(old) != syntax.Imbalance(fresh) || opens(old) != opens(fresh) || !s.scope.allows(d.Tokens, true) {
		return
	}
	key := s.site.Key(d)
	if known, ok := s.fills[key]; !ok || known.Score < logProb {
		s.fills[key] = Scored{d, logProb}
	}
}

func (s *search) grow(h hypothesis, reading models.Reading) (grown []hypothesis) {
	for _, choice := range reading.Next {
		piece, logProb := s.model.Piece(choice.Token), h.logProb+float64(choice.LogProb)
		text := strings.TrimLeft(h.text+piece, " ")
		if logProb < minCost || text == h.text || strings.ContainsFunc(piece, func(r rune) bool { return r < ' ' || r > '~' }) {
			continue
		}
		added := text[max(len(h.text)-1, 0):]
		if strings.Contains(added, s.site.File.Language.LineComment) || strings.Contains(added, "/*") || strings.HasSuffix(added, "  ") {
			continue
		}
		grown = append(grown, hypothesis{h.place, h.stem, append(slices.Clip(h.ids), choice.Token), text, nil, logProb})
	}
	return grown
}

// narrow keeps the likeliest hypotheses that are new and could be code. No one stem may take the beam.
func (s *search) narrow(grown []hypothesis, width int) (beam []hypothesis) {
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
		key := written{h.place, syntax.Format(h.tokens)}
		if strings.HasSuffix(h.text, " ") {
			key.code += " "
		}
		if !s.seen[key] && s.scope.allows(h.tokens, false) {
			s.seen[key], beam = true, append(beam, h)
			taken[h.stem]++
		}
	}
	return beam
}
