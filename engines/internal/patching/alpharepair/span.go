package alpharepair

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/patching/prompt"
	"darn/engines/internal/patching/site"
	"darn/models"
)

const (
	maxSpanLines   = 4   // that are written, and that are masked
	minSpanLogProb = -24 // below which a span is given up
)

// spanSearch is the state of one call of Spans.
type spanSearch struct {
	site   *site.Site
	scope  scope
	writer rewrite.Writer
	fills  []patch.Patch
}

// Spans masks whole statements from a line onwards, none or several, and has the model write up to four lines in their
// place. A prior is the model's probability of the fill. When time is up, it returns what it has finished.
func Spans(ctx context.Context, m Model, l Language, s *site.Site, b Beam, until time.Time) ([]patch.Patch, error) {
	if s.TooLong() || s.Line.Bare() || s.File.Lines.Text(s.Line.Number) == "" {
		return nil, nil
	}
	around := prompt.Blind(m, s)
	search := &spanSearch{site: s, scope: scopeOf(s, l), writer: rewrite.For(s.File)}
	beam := []hypothesis{{ids: around.Begin(patch.Place{Side: patch.Above, Depth: s.Line.Depth}, "")}}
	for step := 0; len(beam) > 0 && step < b.Steps && time.Now().Before(until); step++ {
		tree := models.Tree{Prefix: around.Context}
		for _, h := range beam {
			tree.Branches = append(tree.Branches, h.ids)
		}
		readings, err := m.Read(ctx, tree)
		if err != nil {
			return nil, err
		}
		var grown []hypothesis
		for i, h := range beam {
			grown = append(grown, search.grow(m, h, readings[i])...)
		}
		beam = search.narrow(grown, b.Width)
	}
	patch.Sort(search.fills)
	return search.fills, nil
}

// grow extends a hypothesis by each likely choice. If a line may end here, what has been written is a fill.
func (s *spanSearch) grow(m Model, h hypothesis, reading models.Reading) (grown []hypothesis) {
	ended := false
	for _, choice := range reading.Next {
		piece := m.Piece(choice.Token)
		logProb := h.logProb + float64(choice.LogProb)
		if strings.HasPrefix(piece, "\n") && !ended {
			ended = true
			s.keep(h.text, math.Exp(logProb))
		}
		text := strings.TrimLeft(h.text+piece, " \n")
		isComment := strings.Contains(text, s.site.File.Language.LineComment) || strings.Contains(text, "/*")
		isCode := !isComment && !strings.ContainsFunc(strings.ReplaceAll(piece, "\n", ""), outsidePrintableASCII)
		fits := strings.Count(text, "\n") < maxSpanLines && !strings.Contains(text, "\n\n")
		if logProb >= minSpanLogProb && text != h.text && isCode && fits {
			grown = append(grown, hypothesis{ids: append(slices.Clip(h.ids), choice.Token), text: text, logProb: logProb})
		}
	}
	return grown
}

// narrow keeps the likeliest hypotheses that differ in more than spacing, use known names and stay in their block.
func (s *spanSearch) narrow(grown []hypothesis, width int) (beam []hypothesis) {
	slices.SortStableFunc(grown, func(a, b hypothesis) int { return cmp.Compare(b.logProb, a.logProb) })
	seen := map[string]bool{}
	for _, h := range grown {
		if len(beam) == width {
			break
		}
		tokens := s.site.File.Language.Lex(h.text)
		key := syntax.Format(tokens) + h.text[len(strings.TrimRight(h.text, " \n")):]
		if !seen[key] && s.scope.allows(tokens, false) && s.lines(h.text) != nil {
			seen[key] = true
			beam = append(beam, h)
		}
	}
	return beam
}

// lines returns what has been written, with the site's indentation taken off. It returns nothing if a line stands
// further out than the site.
func (s *spanSearch) lines(text string) []string {
	margin := strings.Repeat("    ", s.site.Line.Depth)
	lines := strings.Split(strings.TrimRight(text, " \n"), "\n")
	for i := 1; i < len(lines); i++ {
		rest, isInside := strings.CutPrefix(lines[i], margin)
		if !isInside {
			return nil
		}
		lines[i] = rest
	}
	return lines
}

// keep records a fill of whole statements, in place of each mask.
func (s *spanSearch) keep(text string, chance float64) {
	file := s.site.File
	tokens := file.Language.Lex(text)
	lines := s.lines(text)
	if !isWhole(file.Language, syntax.Texts(tokens)) || lines == nil || !s.scope.allows(tokens, true) {
		return
	}
	start := s.site.Line.Tokens[0].Start
	indent := file.Lines.Indent(s.site.Line.Number)
	written := strings.Join(s.inOwnIndentation(lines), file.Lines.Ending()+indent)
	quote := s.writer.Quote(tokens)
	add := func(end int, text, title string) {
		s.fills = append(s.fills, patch.Patch{
			Edits:  analysis.Edits{{Span: analysis.Span{Start: start, End: end}, Text: text}},
			Title:  title,
			Origin: patch.Origin{Generator: Generator, Rule: "span"},
			Prior:  chance,
		})
	}
	if len(lines) > 1 {
		add(start, written+file.Lines.Ending()+indent, fmt.Sprintf("Add %s above", quote))
	}
	var masked []string
	for i, line := range file.Code[s.site.Index:min(s.site.Index+maxSpanLines, len(file.Code))] {
		if line.Depth < s.site.Line.Depth {
			break
		}
		masked = append(masked, syntax.Texts(line.Tokens)...)
		endsStatement := isWhole(file.Language, masked) && s.site.DepthAt(s.site.Index+i+1) <= s.site.Line.Depth
		if !endsStatement || len(lines)+i < 2 || slices.Equal(masked, syntax.Texts(tokens)) {
			continue
		}
		title := fmt.Sprintf("Change lines %d to %d to %s", s.site.Line.Number+1, line.Number+1, quote)
		if i == 0 {
			title = "Change to " + quote
		}
		add(line.Span().End, written, title)
	}
}

// inOwnIndentation writes each level that the model indented by four spaces as the file does.
func (s *spanSearch) inOwnIndentation(lines []string) (indented []string) {
	for _, line := range lines {
		code := strings.TrimLeft(line, " ")
		indented = append(indented, strings.Repeat(s.site.Step(), (len(line)-len(code)+3)/4)+code)
	}
	return indented
}

// isWhole reports whether tokens could be whole statements.
func isWhole(language *syntax.Language, texts []string) bool {
	if len(texts) == 0 || syntax.Imbalance(texts) != 0 {
		return false
	}
	last := texts[len(texts)-1]
	if language.Offside {
		return last != ":"
	}
	return last == ";" || last == "}"
}
