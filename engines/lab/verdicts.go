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

// verdictJobs encodes the patches that APPT's paper was measured on. Here Data is that one file.
func verdictJobs(_ context.Context, o Options) (string, []job, error) {
	const slots, margin, maxTokens = 80, 16, 96 // a margin of unchanged tokens is read on each side
	type patch struct {
		ID, Group, Buggy, Patched string
		Correct                   bool
		PaperFold                 int `json:"appt_fold"`
		BugFold                   int `json:"bug_fold"`
	}
	var jobs []job
	err := eachRow(o.Data, func(_ string, decoder *json.Decoder) error {
		var p patch
		err := decoder.Decode(&p)
		jobs = append(jobs, job{digest(p.Group) + digest(p.ID) + ".safetensors", true, func(ctx context.Context, m *models.Model) ([]byte, error) {
			encode := func(code string) []int32 {
				return models.IDs(m.Encode(" " + syntax.Format(syntax.Java.Lex(rejoined.Replace(code))) + "\n"))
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
			about := map[string]string{"fit": appt.Fit(), "appt_fold": fmt.Sprint(p.PaperFold), "bug_fold": fmt.Sprint(p.BugFold)}
			var ids []float32
			for _, id := range slices.Concat(tree.Branches...) {
				ids = append(ids, float32(id))
			}
			return safetensors(about, append(snippets(tree.Branches, slots), states, vector("tokens", ids), vector("labels", []float32{feature.Flag(p.Correct)}))...)
		}})
		return err
	})
	slices.SortFunc(jobs, func(a, b job) int { return strings.Compare(a.name, b.name) }) // a bug's patches share the cache
	return appt.Fit(), jobs, err
}

// rejoined mends the operators, which the set has split.
var rejoined = strings.NewReplacer("! =", "!=", "= =", "==", "< =", "<=", "> =", ">=", "& &", "&&", "| |", "||", "+ +", "++", "- -", "--", "+ =", "+=", "- =", "-=")
