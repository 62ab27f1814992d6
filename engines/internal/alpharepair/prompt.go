package alpharepair

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/view"
	"darn/models"
)

const (
	// contextTokens bounds the code before the line. When all of it fits, LLMAO has already read it.
	contextTokens   = 512
	followingTokens = 14
)

// prompt is what the backbone reads around a mask. Each line is written after its newline, because
// that is how the tokenizer groups a newline with the indentation that follows it.
type prompt struct {
	model     *models.Model
	index     int
	context   []int32
	leads     [places]string // what stands between the context and a new line's first token
	line      string
	following []int32
}

func newPrompt(m *models.Model, file *syntax.File, index int) prompt {
	p := prompt{model: m, index: index}
	first := index
	for size := 0; first > 0; first-- {
		if size += len(m.Encode(view.Line(file.Code[first-1]))); size > contextTokens {
			break
		}
	}
	p.context = p.encode(strings.TrimSuffix(view.Lines(file.Code[first:index]), "\n"))

	line := file.Code[index]
	opening, code := "\n"+view.Indent(line), view.Code(line.Tokens)
	p.line = opening + code
	deeper := func(inside bool) string {
		if inside {
			return opening + "    "
		}
		return opening
	}
	p.leads[instead] = opening + file.Language.LineComment + " " + code + opening
	p.leads[above] = deeper(line.Tokens[0].Text == "}")
	p.leads[below] = p.line + deeper(line.Tokens[len(line.Tokens)-1].Text == "{")

	p.following = p.encode("\n" + view.Lines(file.Code[index+1:min(index+1+followingTokens, len(file.Code))]))
	p.following = p.following[:min(len(p.following), followingTokens)]
	return p
}

func (p prompt) encode(text string) []int32 { return models.IDs(p.model.Encode(text)) }

// begun returns the tokens up to the end of a line that is being written. With nothing written yet, the
// indentation's last space is left for the first word to take.
func (p prompt) begun(where place, code string) []int32 {
	if code == "" {
		return p.encode(strings.TrimSuffix(p.leads[where], " "))
	}
	return p.encode(p.leads[where] + code)
}

// versions returns the text after the context without a draft and with it, and how many tokens at the
// end of both are the code that follows.
func (p prompt) versions(d *draft) (before, after []int32, following int) {
	old, fresh := p.line, p.leads[d.mask.place]+view.Code(d.tokens)
	switch {
	case len(d.tokens) == 0:
		fresh = ""
	case d.mask.place == instead:
		old = p.leads[instead] + strings.TrimLeft(p.line, "\n ")
	case d.mask.place == above:
		rest := slices.Concat(p.encode(p.line), p.following)[:len(p.following)]
		return rest, append(p.encode(fresh), rest...), len(rest)
	}
	return append(p.encode(old), p.following...), append(p.encode(fresh), p.following...), len(p.following)
}
