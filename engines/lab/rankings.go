package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/compilefix/macer"
	"darn/engines/internal/compilefix/propose"
	"darn/engines/internal/languages"
	"darn/models"
)

// labeller lists the proposals for a case, and says which are right. The list may be empty.
type labeller func(w *macer.Weights, c compileCase, broken, fixed *syntax.File) ([]learned.Description, []bool)

// placingJobs is for the ranker inside MACER.
var placingJobs = rankingJobs(macer.Fit, labelPlacings)

func labelPlacings(w *macer.Weights, c compileCase, broken, fixed *syntax.File) ([]learned.Description, []bool) {
	lesson, ok := c.mine(broken, fixed)
	if !ok {
		return nil, nil
	}
	return w.TrainingExample(macerOf(broken), broken, c.Errors[0], lesson)
}

// proposalJobs is for the ranker over all sources.
var proposalJobs = rankingJobs(propose.Fit, labelProposals)

func labelProposals(w *macer.Weights, c compileCase, broken, fixed *syntax.File) ([]learned.Description, []bool) {
	if len(broken.Code) == 0 {
		return nil, nil
	}
	proposer := propose.Proposer{Language: &languages.Of(broken.Language).Fixes.Language, MACER: w}
	return proposer.TrainingExample(broken, c.Errors, fixed)
}

// rankingJobs labels each case with weights that never saw its group. Otherwise a ranker would learn to
// trust MACER's classes more than they deserve on a new program.
func rankingJobs(fit string, label labeller) exporter {
	return func(_ context.Context, o Options) (string, []job, error) {
		folds, version, err := readFolds(o.Folds)
		if err != nil {
			return "", nil, err
		}
		paths, _ := filepath.Glob(filepath.Join(o.Out, "cases", casesFolder(o), "*.json")) // the pattern is well formed
		var jobs []job
		for _, path := range paths {
			var all cases
			data, err := os.ReadFile(path)
			if err == nil && len(data) > 0 {
				err = json.Unmarshal(data, &all)
			}
			if err != nil {
				return "", nil, fmt.Errorf("%s: %w", path, err)
			}
			for i, c := range all.Cases {
				if i > 0 && c.Broken == all.Cases[i-1].Broken { // one compiler's words for a mistake are enough
					continue
				}
				w := heldOut(folds[all.Language], all.Group)
				stem := strings.TrimSuffix(filepath.Base(path), ".json")
				name := fmt.Sprintf("%s-%s-%d.safetensors", all.Language, stem, i)
				jobs = append(jobs, job{name: name, run: func(context.Context, *models.Model) ([]byte, error) {
					p, err := row{Language: all.Language, Broken: c.Broken, Fixed: all.Fixed}.parse()
					if err != nil {
						return nil, err
					}
					descriptions, right := label(w, c, p.before, p.after)
					about := map[string]string{
						"fit":       fit,
						"group":     all.Group,
						"language":  all.Language,
						"compiler":  c.Compiler,
						"synthetic": fmt.Sprint(all.Synthetic),
					}
					return ranking(about, descriptions, right)
				}})
			}
		}
		return fit + "-" + version, jobs, nil
	}
}

// heldOut returns the weights that were fitted without a group.
// models/training/examples.py assigns folds in the same way.
func heldOut[T any](folds []T, group string) T {
	return folds[int(crc32.ChecksumIEEE([]byte(group)))%len(folds)]
}

// readFolds reads files named LANGUAGE-FOLD.json.gz, and returns a digest of them too.
func readFolds(folder string) (folds map[string][]*macer.Weights, version string, err error) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*-*.json.gz"))
	if len(paths) == 0 {
		return nil, "", fmt.Errorf("--folds %q holds no weights", folder)
	}
	folds = map[string][]*macer.Weights{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, "", err
		}
		w, err := macer.LoadUnranked(data)
		if err != nil {
			return nil, "", err
		}
		language, _, _ := strings.Cut(filepath.Base(path), "-")
		folds[language] = append(folds[language], w)
		version = digest(version, string(data))
	}
	return folds, version, nil
}

// ranking encodes one list for a ranker to learn from. It is empty if no entry is right.
func ranking(
	about map[string]string, descriptions []learned.Description, right []bool, more ...models.Tensor,
) ([]byte, error) {
	if !slices.Contains(right, true) {
		return nil, nil
	}
	var measures, tags [][]float32
	var labels []float32
	var names []string
	indexes := map[string]int{}
	for i, d := range descriptions {
		var row []float32
		for _, tag := range d.Tags {
			if _, known := indexes[tag]; !known {
				indexes[tag] = len(names)
				names = append(names, tag)
			}
			row = append(row, float32(indexes[tag]))
		}
		measures = append(measures, d.Measures)
		tags = append(tags, row)
		labels = append(labels, feature.Flag(right[i]))
	}
	about["tags"] = strings.Join(names, "\n")
	tensors := append(more, feature.Matrix("measures", measures), feature.Matrix("tags", tags))
	return safetensors(about, append(tensors, vector("labels", labels))...)
}
