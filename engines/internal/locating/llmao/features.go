package llmao

import (
	"context"
	"math"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/view"
	"darn/models"
)

// ReadingFit names what Inputs returns. Raise the number with any change to that.
func ReadingFit() string { return models.Fit(1) }

// Fit names all that the adapter must have been fitted to. Raise the number with any change to Facts.
func Fit() string { return ReadingFit() + "-facts1" }

// Inputs reads one window, and returns the adapter's inputs: the tokens whose states it is given, and
//
//	tokens   [T, n]  how the backbone took each token
//	members  [L, T]  1 where a token belongs to a line; a line's last token is its newline
//	lines    [L, n]  each line's syntax, and a summary of its tokens
func Inputs(ctx context.Context, m Model, code []syntax.Line) (models.Tree, []models.Tensor, error) {
	text := view.Lines(code)
	tokens := m.Encode(text)
	tree := models.Tree{Branches: [][]int32{models.IDs(tokens)}}
	readings, err := m.Read(ctx, tree)
	if err != nil {
		return tree, nil, err
	}

	var perToken, members, perLine [][]float32
	first, lineEnd := 0, 0
	for i, line := range code {
		// Tokens go to lines by offset, since a newline is merged with its neighbours in many ways.
		lineEnd += len(view.Line(line))
		member := make([]float32, len(tokens))
		last := first
		for ; last < len(tokens) && tokens[last].Start < lineEnd; last++ {
			member[last] = 1
			piece := text[tokens[last].Start:tokens[last].End]
			perToken = append(perToken, tokenFeatures(piece, readings[0].Steps[last]))
		}
		members = append(members, member)
		perLine = append(perLine, lineFeatures(line, float64(i)/float64(len(code)), perToken[first:last]))
		first = last
	}
	return tree, []models.Tensor{
		feature.Matrix("tokens", perToken), feature.Matrix("members", members), feature.Matrix("lines", perLine),
	}, nil
}

// The first columns of a token's features.
const (
	surprisal = iota
	confidentGap
)

func tokenFeatures(text string, step models.Step) []float32 {
	confidence := float32(math.Exp(float64(step.Best.LogProb)))
	word := strings.TrimSpace(text)
	return []float32{
		surprisal:    feature.Log(-step.LogProb),
		confidentGap: feature.Log(confidence * (step.Best.LogProb - step.LogProb)),
		confidence,
		step.Entropy / 2,
		feature.Flag(step.Best.LogProb == step.LogProb),
		feature.Flag(word == ""),
		feature.Flag(strings.ContainsAny(word, "0123456789")),
		feature.Flag(strings.ContainsAny(word, "<>=!")),
		feature.Flag(strings.ContainsAny(word, "+-*/%&|")),
	}
}

func lineFeatures(line syntax.Line, position float64, tokens [][]float32) []float32 {
	var sum, peak, gap float32
	for _, token := range tokens {
		sum += token[surprisal]
		peak = max(peak, token[surprisal])
		gap = max(gap, token[confidentGap])
	}
	count := func(texts ...string) float32 {
		n := 0
		for _, t := range line.Tokens {
			if slices.Contains(texts, t.Text) {
				n++
			}
		}
		return feature.Log(n)
	}
	var kinds [syntax.Char + 1]int
	for _, t := range line.Tokens {
		kinds[t.Kind]++
	}
	row := []float32{
		feature.Flag(line.Bare()), float32(position), feature.Log(line.Depth), feature.Log(line.Loops),
		feature.Log(len(tokens)), feature.Log(sum), sum / float32(max(len(tokens), 1)), peak, gap,
		count("<", ">", "<=", ">="), count("==", "!="), count("&&", "||", "and", "or"), count("="),
		count("+", "-"), count("*", "/", "%", "//"), count("["),
	}
	for _, n := range kinds {
		row = append(row, feature.Log(n))
	}
	return append(row, feature.OneHot(line.Statement, syntax.StatementKinds)...)
}
