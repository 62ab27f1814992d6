package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/change"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/languages"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// mutationJobs writes the mined rules, and the ranker's list for each bug.
func mutationJobs(_ context.Context, o Options) (string, []job, error) {
	bugs, err := readBugs(o.Data, syntax.Names()...)
	if err != nil {
		return "", nil, err
	}
	support := map[mutation.Rule]map[string]bool{}
	for _, b := range bugs {
		site, err := b.site()
		if err != nil {
			return "", nil, err
		}
		old, fresh := b.lines()
		if rule, ok := site.Mine(fresh, len(old) == 0); ok && len(fresh) > 0 {
			if support[rule] == nil {
				support[rule] = map[string]bool{}
			}
			support[rule][b.group] = true
		}
	}
	jobs := []job{{name: "rules.json", run: func(context.Context, *models.Model) ([]byte, error) {
		return json.Marshal(map[string]any{"fit": mutation.Fit, "rules": commonRules(support, "")})
	}}}
	for _, b := range bugs {
		run := func(context.Context, *models.Model) ([]byte, error) {
			return b.mutationExample(commonRules(support, b.group))
		}
		jobs = append(jobs, job{name: b.name + ".safetensors", run: run})
	}
	return mutation.Fit, jobs, nil
}

// commonRules returns the rules that several groups share, not counting one group. A bug's example is made without
// its own group's support, or the ranker would learn that a rare rule is always right.
func commonRules(support map[mutation.Rule]map[string]bool, without string) []mutation.Rule {
	rules := slices.DeleteFunc(slices.Collect(maps.Keys(support)), func(r mutation.Rule) bool {
		groups := len(support[r])
		if support[r][without] {
			groups--
		}
		if fromCourse(r.Language) { // the courses have few groups
			return groups < 2
		}
		return groups < 3
	})
	slices.SortFunc(rules, func(a, b mutation.Rule) int {
		return cmp.Or(cmp.Compare(a.Language, b.Language), cmp.Compare(a.Old, b.Old), cmp.Compare(a.New, b.New))
	})
	return rules
}

// mutationExample keeps a sample of each template's wrong edits, with how many each stands for.
func (b bug) mutationExample(rules []mutation.Rule) ([]byte, error) {
	const perTemplate = 24
	site, err := b.site()
	if err != nil {
		return nil, err
	}
	drafts, descriptions := site.Enumerate(rules)
	sizes := map[string]float64{}
	for _, d := range drafts {
		sizes[d.Source]++
	}
	random := rand.New(rand.NewPCG(uint64(len(drafts)), 0))
	var kept []learned.Description
	var right []bool
	var counts []float32
	for i, d := range drafts {
		fixes := b.fixedBy(site.Mutator, site.Patch(mutation.Generator, d))
		count := max(sizes[d.Source]/perTemplate, 1)
		if fixes {
			count = 1
		}
		if random.Float64()*count < 1 {
			kept = append(kept, descriptions[i])
			right = append(right, fixes)
			counts = append(counts, float32(count))
		}
	}
	// The last description stands for "none of these".
	kept = append(kept, descriptions[len(drafts)])
	right = append(right, !slices.Contains(right, true))
	counts = append(counts, 1)
	about := b.metadata(mutation.Fit)
	about["synthetic"] = "false"
	return ranking(about, kept, right, vector("counts", counts))
}

func (b bug) site() (*mutation.Site, error) {
	mutator, err := mutation.Study(b.before, languages.Of(b.before.Language).Mutations, nil)
	if err != nil {
		return nil, err
	}
	return mutator.Site(b.line), nil
}

// fixedBy reports whether a patch is the author's fix, token for token.
func (b bug) fixedBy(mutator *mutation.Mutator, p patch.Patch) bool {
	if _, fresh := b.lines(); !slices.Equal(syntax.Texts(p.Line.Tokens), syntax.Texts(fresh)) {
		return false
	}
	patched, err := b.before.Language.Parse(mutator.Lines.Finish(p).Edits.Apply(b.before.Text))
	return err == nil && slices.Equal(change.Keys(patched), change.Keys(b.after))
}
