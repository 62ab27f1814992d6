package alpharepair

import (
	"iter"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/view"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

const (
	// contextTokens bounds the code before the line. When all of it fits, LLMAO has already read it.
	contextTokens   = 320
	followingTokens = 4
)

// prompt is what the backbone reads around a mask. Each line is written after its newline, because
// that is how the tokenizer groups a newline with the indentation that follows it.
type prompt struct {
	model     *models.Model
	context   []int32
	depth     int
	code      string
	comment   string // the line again, as a comment
	following []int32
	infills   bool // the context shows the code after the line too, and the model may stop where that begins
}

func newPrompt(m *models.Model, site *mutation.Site, commented bool) prompt {
	code, index := site.File.Code, site.Index
	p := prompt{model: m, depth: site.Line.Depth, code: view.Code(site.Line.Tokens)}
	first, last := index-fitting(m, slices.Backward(code[:index]), contextTokens), index+1+fitting(m, slices.All(code[index+1:]), contextTokens/2)
	p.context, p.infills = m.Between(strings.TrimSuffix(view.Lines(code[first:index]), "\n"), "\n"+view.Lines(code[index+1:last]))
	if commented {
		p.comment = opening(p.depth) + site.File.Language.LineComment + " " + p.code
	}
	p.following = p.encode("\n" + view.Lines(code[index+1:min(index+1+followingTokens, len(code))]))
	p.following = p.following[:min(len(p.following), followingTokens)]
	return p
}

// fitting counts the lines that come to at most so many tokens.
func fitting(m *models.Model, lines iter.Seq2[int, syntax.Line], tokens int) (count int) {
	for _, line := range lines {
		if tokens -= len(m.Encode(view.Line(line))); tokens < 0 {
			break
		}
		count++
	}
	return count
}

func opening(depth int) string { return "\n" + view.Indent(syntax.Line{Depth: depth}) }

func (p prompt) encode(text string) []int32 { return models.IDs(p.model.Encode(text)) }

// lead is what stands between the context and a new line's first token.
func (p prompt) lead(place mutation.Place) string {
	return [...]string{mutation.Instead: p.comment, mutation.Above: "", mutation.Below: opening(p.depth) + p.code}[place.Side] + opening(place.Depth)
}

// begun returns the tokens up to the end of a line that is being written. With nothing written yet, the
// indentation's last space is left for the first word to take.
func (p prompt) begun(place mutation.Place, code string) []int32 {
	if code == "" {
		return p.encode(strings.TrimSuffix(p.lead(place), " "))
	}
	return p.encode(p.lead(place) + code)
}

func (p prompt) patch(d mutation.Draft) Patch {
	old, fresh, following := opening(p.depth)+p.code, p.lead(d.Place)+view.Code(d.Tokens), p.following
	switch {
	case len(d.Tokens) == 0:
		fresh = ""
	case d.Side == mutation.Instead:
		old = p.comment + old
	case d.Side == mutation.Above:
		old, following = "", slices.Concat(p.encode(old), following)[:len(following)]
	}
	return Patch{d, append(p.encode(old), following...), append(p.encode(fresh), following...), len(following)}
}
