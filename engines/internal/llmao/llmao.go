// Package llmao scores every line of a program for how likely it is to be the faulty one, with no tests
// (Yang, Le Goues, Martins and Hellendoorn, 2024). The frozen backbone reads the program left to right,
// and a small bidirectional adapter turns its states into one score a line.
//
// A score ranks the lines of one program. It does not say whether the program has a fault at all.
package llmao

import (
	"context"
	"math"

	"darn/analysis/syntax"
	"darn/engines/internal/view"
	"darn/models"
	"darn/models/weights"
)

// A window holds at most this much. Consecutive windows share a quarter of their lines.
const (
	windowLines  = 128
	windowTokens = 1536
)

// Score returns a score between 0 and 1 for each line of file.Code.
func Score(ctx context.Context, m *models.Model, file *syntax.File) ([]float64, error) {
	head := models.Head{Name: "llmao", Graph: weights.LLMAO, Fit: Fit()}
	scores := make([]float64, len(file.Code))
	scored := 0
	for _, w := range windows(m, file.Code) {
		tree, features, err := Inputs(ctx, m, file.Code[w.start:w.end])
		if err != nil {
			return nil, err
		}
		logits, err := m.Score(ctx, head, tree, features)
		if err != nil {
			return nil, err
		}
		// Of the shared lines, the first half has more context in the earlier window.
		for i := (w.start + scored) / 2; i < w.end; i++ {
			scores[i] = 1 / (1 + math.Exp(-float64(logits[i-w.start])))
		}
		scored = w.end
	}
	return scores, nil
}

type window struct{ start, end int }

func windows(m *models.Model, code []syntax.Line) []window {
	var all []window
	for start := 0; start < len(code); {
		end := start + Fitting(m, code[start:])
		if all = append(all, window{start, end}); end == len(code) {
			break
		}
		start = end - (end-start)/4
	}
	return all
}

// Fitting returns how many lines, from the first, fit in one window.
func Fitting(m *models.Model, code []syntax.Line) int {
	tokens := 0
	for i, line := range code {
		if tokens += len(m.Encode(view.Line(line))); i == windowLines || tokens > windowTokens {
			return i
		}
	}
	return len(code)
}
