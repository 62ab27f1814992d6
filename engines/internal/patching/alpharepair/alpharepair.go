// Package alpharepair writes patches for one line by cloze, with no repair training (Xia and Zhang, 2022).
// It shows a model the line as a comment, masks parts of it, and fills the masks by beam search. It does not know
// which line is faulty, or how a patch is checked.
//
// The model reads left to right, so a fill is generated from the mask's prefix and then rejoined to its suffix.
// A mask of one token has few fills, so it is cheaper to list them elsewhere and have Rerank choose among them.
package alpharepair

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/prompt"
	"darn/engines/internal/patching/site"
	"darn/models"
)

// Generator names this package in a patch's origin.
const Generator = "fill"

// Model is the part of a models.Model that writes and reads code.
type Model interface {
	prompt.Tokenizer
	Piece(id int32) string
	Read(ctx context.Context, tree models.Tree) ([]models.Reading, error)
}

// Language is what masks and fills need to know of a language.
type Language struct {
	// And and Or join a further clause to a condition.
	And, Or string
	// AnyMember lets a fill write any name after a dot, because libraries' types have members that darn does not know.
	AnyMember bool
}

// Rerank has the model read each of a line's patches, and the token after it, and weighs each prior by the model's
// opinion. It returns the patches that there was time for, likeliest first.
func Rerank(ctx context.Context, m Model, s *site.Site, patches []patch.Patch, until time.Time) ([]patch.Patch, error) {
	const (
		perRequest = 32
		// trust is the weight of the model's opinion. Shown the line as a comment, the model mostly copies it, so
		// its log-probabilities overstate what a change costs.
		trust = 0.3
	)
	around := prompt.New(m, s)
	var reranked []patch.Patch
	for chunk := range slices.Chunk(patches, perRequest) {
		tree := models.Tree{Prefix: around.Context}
		var changeStarts []int
		for _, p := range chunk {
			pair := around.Pair(p.Line)
			head, tail := feature.Shared(pair.Before, pair.After)
			tree.Branches = append(tree.Branches, pair.After[:len(pair.After)-max(tail-1, 0)])
			changeStarts = append(changeStarts, head)
		}
		readings, err := m.Read(ctx, tree)
		if err != nil {
			return nil, err
		}
		for i, p := range chunk {
			p.Prior *= math.Exp(trust * models.LogProb(readings[i].Steps[changeStarts[i]:]))
			reranked = append(reranked, p)
		}
		if time.Now().After(until) {
			break
		}
	}
	slices.SortFunc(reranked, likeliestFirst)
	return reranked, nil
}

// likeliestFirst breaks ties by place and text, so that the order is the same in every run.
func likeliestFirst(a, b patch.Patch) int {
	order := cmp.Or(
		cmp.Compare(b.Prior, a.Prior),
		cmp.Compare(a.Line.Side, b.Line.Side),
		cmp.Compare(a.Line.Depth, b.Line.Depth),
	)
	if order != 0 {
		return order
	}
	return slices.Compare(syntax.Texts(a.Line.Tokens), syntax.Texts(b.Line.Tokens))
}
