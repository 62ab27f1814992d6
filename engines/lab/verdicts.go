package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/patching/appt"
	"darn/models"
)

// judgedPatch is a row of the set that APPT's paper was measured on.
type judgedPatch struct {
	ID, Group, Buggy, Patched string
	Correct                   bool
	PaperFold                 int `json:"appt_fold"`
	BugFold                   int `json:"bug_fold"`
}

// judgedLanguage is the language of that set, whose rows do not name it.
const judgedLanguage = "java"

// verdictJobs encodes that set's patches. Here Data is its one file.
func verdictJobs(_ context.Context, o Options) (string, []job, error) {
	var jobs []job
	err := eachRow(o.Data, func(_ string, decoder *json.Decoder) error {
		var p judgedPatch
		err := decoder.Decode(&p)
		jobs = append(jobs, modelJob(digest(p.Group)+digest(p.ID), p.example))
		return err
	})
	slices.SortFunc(jobs, byName) // so that a bug's patches are neighbours, and share the cache
	return appt.Fit(), jobs, err
}

func (p judgedPatch) example(ctx context.Context, m *models.Model) ([]byte, error) {
	const slots, margin, maxTokens = 80, 16, 96 // a margin of unchanged tokens is read on each side
	encode := func(code string) []int32 {
		tokens := syntax.Named(judgedLanguage).Lex(rejoined.Replace(code))
		return models.IDs(m.Encode(" " + syntax.Format(tokens) + "\n"))
	}
	before, after := encode(p.Buggy), encode(p.Patched)
	head, tail := feature.Shared(before, after)
	cut := func(ids []int32) []int32 {
		ids = ids[max(head-margin, 0) : len(ids)-max(tail-margin, 0)]
		return ids[:min(len(ids), maxTokens)]
	}
	tree := models.Tree{Branches: [][]int32{cut(before), cut(after)}}
	states, err := m.States(ctx, tree)
	if err != nil {
		return nil, err
	}
	about := map[string]string{
		"fit":       appt.Fit(),
		"appt_fold": fmt.Sprint(p.PaperFold),
		"bug_fold":  fmt.Sprint(p.BugFold),
	}
	var ids []float32
	for _, id := range slices.Concat(tree.Branches...) {
		ids = append(ids, float32(id))
	}
	labels := vector("labels", []float32{feature.Flag(p.Correct)})
	return safetensors(about, append(snippets(tree.Branches, slots), states, vector("tokens", ids), labels)...)
}

// rejoined mends the operators, which the set has split.
var rejoined = strings.NewReplacer(
	"! =", "!=", "= =", "==", "< =", "<=", "> =", ">=", "& &", "&&", "| |", "||",
	"+ +", "++", "- -", "--", "+ =", "+=", "- =", "-=",
)
