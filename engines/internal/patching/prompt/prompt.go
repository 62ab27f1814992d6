// Package prompt lays out the tokens that a model reads around a line, with a patch and without it.
// It does not know how a patch was found, or what is done with the model's answer.
package prompt

import (
	"iter"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/view"
	"darn/engines/internal/patching/site"
	"darn/models"
)

const (
	// contextTokens bounds the code before the line. When all of it fits, LLMAO has already read it.
	contextTokens   = 320
	followingTokens = 4
)

// Tokenizer is the part of a models.Model that turns text into tokens.
type Tokenizer interface {
	Encode(text string) []models.Token
	Between(before, after string) (ids []int32, fills bool)
}

// Prompt is what a model reads around a line. Each line is written after its newline, because that is how the
// tokenizer groups a newline with the indentation that follows it.
type Prompt struct {
	// Context is the code before the line.
	Context []int32
	// Infills says that the context shows the code after the line too, and the model may stop where that begins.
	Infills bool

	tokenizer Tokenizer
	depth     int
	code      string
	comment   string // the line again, as a comment
	following []int32
}

// New returns a prompt that shows the site's line as a comment, just before the line that replaces it.
func New(t Tokenizer, s *site.Site) Prompt {
	p := Blind(t, s)
	p.comment = lineStart(p.depth) + s.File.Language.LineComment + " " + p.code
	return p
}

// Blind returns a prompt without that comment, so that the model writes what it expects and does not copy.
func Blind(t Tokenizer, s *site.Site) Prompt {
	p := Prompt{tokenizer: t, depth: s.Line.Depth, code: view.Code(s.Line.Tokens)}
	above, below := s.File.Code[:s.Index], s.File.Code[s.Index+1:]
	shownAbove := above[len(above)-p.linesThatFit(slices.Backward(above), contextTokens):]
	shownBelow := below[:p.linesThatFit(slices.All(below), contextTokens/2)]
	p.Context, p.Infills = t.Between(strings.TrimSuffix(view.Lines(shownAbove), "\n"), "\n"+view.Lines(shownBelow))

	following := p.encode("\n" + view.Lines(below[:min(len(below), followingTokens)]))
	p.following = following[:min(len(following), followingTokens)]
	return p
}

// linesThatFit counts the lines that come to at most so many tokens.
func (p Prompt) linesThatFit(lines iter.Seq2[int, syntax.Line], tokens int) (count int) {
	for _, line := range lines {
		tokens -= len(p.tokenizer.Encode(view.Line(line)))
		if tokens < 0 {
			break
		}
		count++
	}
	return count
}

func lineStart(depth int) string { return "\n" + view.Indent(syntax.Line{Depth: depth}) }

func (p Prompt) encode(text string) []int32 { return models.IDs(p.tokenizer.Encode(text)) }

// lead is what stands between the context and a new line's first token.
func (p Prompt) lead(place patch.Place) string {
	switch place.Side {
	case patch.Instead:
		return p.comment + lineStart(place.Depth)
	case patch.Below:
		return lineStart(p.depth) + p.code + lineStart(place.Depth)
	}
	return lineStart(place.Depth)
}

// Begin returns the tokens from the context to the end of a line that is being written. With nothing written yet,
// the indentation's last space is left for the first word to take.
func (p Prompt) Begin(place patch.Place, code string) []int32 {
	if code == "" {
		return p.encode(strings.TrimSuffix(p.lead(place), " "))
	}
	return p.encode(p.lead(place) + code)
}

// Pair holds the tokens that follow the context, without a patch and with it.
type Pair struct {
	Before, After []int32
	Following     int // how many tokens at the end of both are the code that follows
}

// Pair lays out a change to the prompt's line.
func (p Prompt) Pair(line *patch.Line) Pair {
	before := lineStart(p.depth) + p.code
	after := p.lead(line.Place) + view.Code(line.Tokens)
	following := p.following
	switch {
	case len(line.Tokens) == 0:
		after = ""
	case line.Side == patch.Instead:
		before = p.comment + before
	case line.Side == patch.Above: // the site's own line is then the code that follows
		following = slices.Concat(p.encode(before), following)[:len(following)]
		before = ""
	}
	return Pair{
		Before:    append(p.encode(before), following...),
		After:     append(p.encode(after), following...),
		Following: len(following),
	}
}
