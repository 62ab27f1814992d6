// Package appt judges patches: is this one correct, or does it only look so? (Zhang and others, 2023.)
// The code before and after a patch is encoded separately by the frozen backbone. The two sequences are
// combined, read by a two-layer bidirectional LSTM, and classified by two dense layers.
// It knows nothing of how a patch was found.
package appt

import (
	"context"
	"math"

	"darn/engines/internal/common/feature"
	"darn/engines/internal/patching/alpharepair"
	"darn/models"
	"darn/models/weights"
)

// Fit names the inputs that the classifier must have been fitted to. Raise the number with any change to them.
func Fit() string { return models.Fit(2) }

// SnippetTokens is the size that a snippet is cut to.
const SnippetTokens = 24

// Score returns, for each of a line's patches, the chance that it is the fix if that line is the faulty one.
func Score(ctx context.Context, m *models.Model, found alpharepair.Result) ([]float64, error) {
	if len(found.Patches) == 0 {
		return nil, nil
	}
	tree, measures, err := Inputs(ctx, m, found)
	if err != nil {
		return nil, err
	}
	before, after := Snippets(tree.Branches, SnippetTokens, AtChange)
	features := []models.Tensor{feature.Matrix("before", before), feature.Matrix("after", after), feature.Matrix("measures", measures)}
	logits, err := m.Score(ctx, models.Head{Name: "appt", Graph: weights.APPT, Fit: Fit()}, tree, features)
	scores := make([]float64, len(logits))
	for i, logit := range logits {
		scores[i] = 1 / (1 + math.Exp(-float64(logit)))
	}
	return scores, err
}

// Inputs returns the tokens whose states the classifier is given, before and after each patch, and a row for
// each patch's likelihood and shape.
func Inputs(ctx context.Context, m *models.Model, found alpharepair.Result) (tree models.Tree, measures [][]float32, err error) {
	tree.Prefix = found.Context
	for _, p := range found.Patches {
		tree.Branches = append(tree.Branches, p.Before, p.After)
	}
	readings, err := m.Read(ctx, tree)
	if err != nil {
		return tree, nil, err
	}
	for i, p := range found.Patches {
		measures = append(measures, append(likelihoods(readings[2*i].Steps, readings[2*i+1].Steps, p), shape(found.Site, p.Draft)...))
	}
	return tree, measures, nil
}
