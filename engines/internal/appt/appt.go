// Package appt judges patches: is this one correct, or does it only look so? (Zhang and others, 2023.)
// The code before and after a patch is encoded separately by the frozen backbone. The two sequences are
// combined, read by a two-layer bidirectional LSTM, and classified by two dense layers.
// It knows nothing of how a patch was found.
package appt

import (
	"context"
	"math"

	"darn/analysis/syntax"
	"darn/engines/internal/alpharepair"
	"darn/engines/internal/feature"
	"darn/models"
	"darn/models/weights"
)

// Fit names the inputs that the classifier must have been fitted to. Raise the number with any change to them.
func Fit() string { return models.Fit(1) }

// A snippet is cut to this many tokens, starting a few before the change.
const snippetTokens, leadTokens = 24, 4

// Score returns, for each of a line's patches, the chance that it is the fix if that line is the faulty one.
func Score(ctx context.Context, m *models.Model, file *syntax.File, line syntax.Line, found alpharepair.Result) ([]float64, error) {
	if len(found.Patches) == 0 {
		return nil, nil
	}
	tree, features, err := Inputs(ctx, m, file, line, found)
	if err != nil {
		return nil, err
	}
	logits, err := m.Score(ctx, models.Head{Name: "appt", Graph: weights.APPT, Fit: Fit()}, tree, features)
	scores := make([]float64, len(logits))
	for i, logit := range logits {
		scores[i] = 1 / (1 + math.Exp(-float64(logit)))
	}
	return scores, err
}

// Inputs returns the classifier's inputs for N patches: the tokens whose states it is given, and
//
//	before, after  [N, snippetTokens]  rows of the states, counted from 1; 0 is a gap or padding
//	measures       [N, n]              the patch's likelihood and shape
//
// The two snippets are aligned with gaps, so that what is combined at a position is the same token.
func Inputs(ctx context.Context, m *models.Model, file *syntax.File, line syntax.Line, found alpharepair.Result) (models.Tree, []models.Tensor, error) {
	tree := models.Tree{Prefix: found.Context}
	for _, p := range found.Patches {
		tree.Branches = append(tree.Branches, p.Before, p.After)
	}
	readings, err := m.Read(ctx, tree)
	if err != nil {
		return tree, nil, err
	}
	var before, after, measures [][]float32
	shapes := newShapes(file, line)
	rows := 0
	for i, p := range found.Patches {
		head, tail := alpharepair.Shared(p.Before, p.After)
		width := max(len(p.Before), len(p.After))
		before = append(before, snippet(rows, len(p.Before), head, tail, width))
		after = append(after, snippet(rows+len(p.Before), len(p.After), head, tail, width))
		rows += len(p.Before) + len(p.After)
		measures = append(measures, append(likelihoods(readings[2*i].Steps, readings[2*i+1].Steps, head, tail, p.Following), shapes.of(p)...))
	}
	return tree, []models.Tensor{
		feature.Matrix("before", before), feature.Matrix("after", after), feature.Matrix("measures", measures),
	}, nil
}

// snippet lays out a sequence whose states start after row first. Gaps before its shared tail stretch it to width.
func snippet(first, length, head, tail, width int) []float32 {
	rows := make([]float32, snippetTokens)
	for slot := range rows {
		switch at := max(head-leadTokens, 0) + slot; {
		case at < length-tail:
			rows[slot] = float32(first + at + 1)
		case at >= width-tail && at < width:
			rows[slot] = float32(first + at - (width - length) + 1)
		}
	}
	return rows
}
