// Package appt judges patches: is this one correct, or does it only look so? (Zhang and others, 2023.)
// The code before and after a patch is encoded separately by the frozen backbone. The two sequences are
// combined, read by a two-layer bidirectional LSTM, and classified by two dense layers.
//
// Unlike the paper's, it is also told something of how a patch was found: whether a mutation makes it, and that
// mutation's chance. It does not know which line is faulty, or whether a patch compiles or passes tests.
package appt

import (
	"context"
	"math"
	"slices"

	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/prompt"
	"darn/engines/internal/patching/site"
	"darn/models"
	"darn/models/weights"
)

// Fit names the inputs that the classifier must have been fitted to. Raise the number with any change to them.
func Fit() string { return models.Fit(2) }

// SnippetTokens is the size that a snippet is cut to.
const SnippetTokens = 24

// Judge judges patches of one line. Each patch must have its Line.
type Judge struct {
	Model    *models.Model
	Language feature.Language
	Site     *site.Site
}

// Rank returns the patches likeliest first. Each prior is now the chance that the patch is the fix, supposing that
// the line is the faulty one.
func (j Judge) Rank(ctx context.Context, patches []patch.Patch) ([]patch.Patch, error) {
	if len(patches) == 0 {
		return nil, nil
	}
	tree, measures, err := j.Inputs(ctx, patches)
	if err != nil {
		return nil, err
	}
	before, after := Snippets(tree.Branches, SnippetTokens, AtChange)
	features := []models.Tensor{
		feature.Matrix("before", before),
		feature.Matrix("after", after),
		feature.Matrix("measures", measures),
	}
	logits, err := j.Model.Score(ctx, models.Head{Name: "appt", Graph: weights.APPT, Fit: Fit()}, tree, features)
	if err != nil {
		return nil, err
	}
	ranked := slices.Clone(patches)
	for i, logit := range logits {
		ranked[i].Prior = 1 / (1 + math.Exp(-float64(logit)))
	}
	patch.Sort(ranked)
	return ranked, nil
}

// Inputs returns the tokens whose states the classifier is given, before and after each patch, and a row for
// each patch's likelihood and shape.
func (j Judge) Inputs(ctx context.Context, patches []patch.Patch) (tree models.Tree, measures [][]float32, err error) {
	around := prompt.New(j.Model, j.Site)
	tree.Prefix = around.Context
	pairs := make([]prompt.Pair, len(patches))
	for i, p := range patches {
		pairs[i] = around.Pair(p.Line)
		tree.Branches = append(tree.Branches, pairs[i].Before, pairs[i].After)
	}
	readings, err := j.Model.Read(ctx, tree)
	if err != nil {
		return tree, nil, err
	}
	for i, p := range patches {
		before, after := readings[2*i].Steps, readings[2*i+1].Steps
		row := likelihoods(pairs[i], before, after, p.Line.MutationChance)
		measures = append(measures, append(row, j.shape(p.Line)...))
	}
	return tree, measures, nil
}
