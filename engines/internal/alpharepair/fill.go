package alpharepair

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"darn/analysis/syntax"
	"darn/models"
)

// One beam serves all masks, because a token costs far less in a wide step than in a narrow one.
const (
	beamWidth = 48
	perStem   = 8 // so that no one mask takes the beam
	maxSteps  = 10
	maxGrowth = 10 // tokens, over the line's length
	minCost   = -14
)

// hypothesis is a line that is being written.
type hypothesis struct {
	place   place
	stem    int // the root that it grew from
	ids     []int32
	text    string
	tokens  []syntax.Token // of text
	logProb float64        // since the stem
}

// generate fills the open masks by beam search.
func (s *search) generate(ctx context.Context, masks []mask, until time.Time) error {
	masks = slices.DeleteFunc(slices.Clone(masks), func(m mask) bool { return m.choices != nil })
	var beam []hypothesis
	seen := map[draftKey]bool{}
	stems := make([]string, len(masks))
	for i, m := range masks {
		prefix, _ := s.kept(m)
		tokens := slices.Concat(prefix, s.file.Language.Lex(m.lead))
		stems[i] = syntax.Format(tokens)
		if key := (draftKey{m.place, stems[i]}); !seen[key] {
			seen[key] = true
			beam = append(beam, hypothesis{m.place, len(beam), s.prompt.begun(m.place, key.code), key.code, tokens, 0})
		}
	}
	for step := 0; len(beam) > 0 && step <= maxSteps && (step < 2 || time.Now().Before(until)); step++ {
		tree := models.Tree{Prefix: s.prompt.context}
		for _, h := range beam {
			tree.Branches = append(tree.Branches, h.ids)
		}
		readings, err := s.model.Read(ctx, tree)
		if err != nil {
			return err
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
		beam = s.narrow(grown, seen, max(beamWidth-4*step, beamWidth/3))
	}
	return nil
}

// rejoin ends a fill here, if the backbone can see the mask's suffix coming next.
func (s *search) rejoin(h hypothesis, m mask, reading models.Reading) {
	_, suffix := s.kept(m)
	if len(h.tokens) == 0 || len(h.tokens)+len(suffix) > len(s.line.Tokens)+maxGrowth || !s.inScope(h.tokens, true) {
		return
	}
	rest := syntax.Format(suffix)
	for _, choice := range reading.Next {
		piece := s.model.Piece(choice.Token)
		word := strings.TrimLeft(piece, " ")
		ends := rest == "" && strings.HasPrefix(piece, "\n")
		// A piece that is only the start of the suffix's first token may be the start of another.
		joins := word != "" && strings.HasPrefix(rest, word) && (len(word) >= len(suffix[0].Text) || suffix[0].Kind != syntax.Punctuation)
		if ends || joins {
			s.offer(m, slices.Concat(h.tokens, suffix), h.logProb+float64(choice.LogProb))
			return
		}
	}
}

func (s *search) grow(h hypothesis, reading models.Reading) (grown []hypothesis) {
	for _, choice := range reading.Next {
		piece, logProb := s.model.Piece(choice.Token), h.logProb+float64(choice.LogProb)
		text := strings.TrimLeft(h.text+piece, " ")
		if logProb < minCost || text == h.text || strings.ContainsFunc(piece, func(r rune) bool { return r < ' ' || r > '~' }) {
			continue
		}
		if added := text[max(len(h.text)-1, 0):]; strings.Contains(added, "//") || strings.Contains(added, "/*") || strings.HasSuffix(added, "  ") {
			continue
		}
		grown = append(grown, hypothesis{h.place, h.stem, append(slices.Clip(h.ids), choice.Token), text, nil, logProb})
	}
	return grown
}

// narrow keeps the likeliest hypotheses that are new and could be code.
func (s *search) narrow(grown []hypothesis, seen map[draftKey]bool, width int) (beam []hypothesis) {
	slices.SortStableFunc(grown, func(a, b hypothesis) int { return cmp.Compare(b.logProb, a.logProb) })
	taken := map[int]int{}
	for _, h := range grown {
		if len(beam) == width {
			break
		}
		if taken[h.stem] == perStem {
			continue
		}
		// Another spacing of the same code is the same hypothesis. One that merely copies the line has
		// become a later mask's stem.
		h.tokens = s.file.Language.Lex(h.text)
		key := draftKey{h.place, syntax.Format(h.tokens)}
		if strings.HasSuffix(h.text, " ") {
			key.code += " "
		}
		if !seen[key] && s.inScope(h.tokens, false) {
			seen[key], beam = true, append(beam, h)
			taken[h.stem]++
		}
	}
	return beam
}

// inScope reports whether the tokens use only known names. Unless they are finished, the last may be the
// start of one, and a string may be open.
func (s *search) inScope(tokens []syntax.Token, finished bool) bool {
	for i, t := range tokens {
		if t.Text == `"` || t.Text == "'" {
			return !finished
		}
		if t.Kind != syntax.Name || s.names[t.Text] {
			continue
		}
		if finished || i < len(tokens)-1 {
			return false
		}
		for name, usable := range s.names {
			if usable && strings.HasPrefix(name, t.Text) {
				return true
			}
		}
		return false
	}
	return true
}
