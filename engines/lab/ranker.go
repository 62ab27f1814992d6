package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"

	"darn/engines/internal/feature"
	"darn/engines/internal/macer"
	"darn/models"
)

// rankingJobs lists MACER's proposals for each lesson. They come from weights that never saw the lesson's
// group, or the ranker would learn to trust the classes more than they deserve on a new program.
func rankingJobs(_ context.Context, o Options) (string, []job, error) {
	paths, _ := filepath.Glob(filepath.Join(o.Folds, "*.json.gz")) // the pattern is well formed
	if len(paths) == 0 {
		return "", nil, fmt.Errorf("--folds %q holds no weights", o.Folds)
	}
	var folds []*macer.Weights
	version := ""
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return "", nil, err
		}
		w, err := macer.Load(data)
		if err != nil {
			return "", nil, err
		}
		folds, version = append(folds, w), digest(version, string(data))
	}
	paths, _ = filepath.Glob(filepath.Join(o.Out, "macer", lessonFolder(o), "*.json"))
	var jobs []job
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return "", nil, err
		}
		var all lessons
		if err := json.Unmarshal(data, &all); err != nil {
			return "", nil, fmt.Errorf("%s: %w", path, err)
		}
		// models/training/examples.py assigns folds in the same way.
		w := folds[int(crc32.ChecksumIEEE([]byte(all.Group)))%len(folds)]
		for i, l := range all.Lessons {
			name := fmt.Sprintf("%s-%d.safetensors", strings.TrimSuffix(filepath.Base(path), ".json"), i)
			jobs = append(jobs, job{name: name, run: func(context.Context, *models.Model) ([]byte, error) { return all.ranking(l, w) }})
		}
	}
	return version, jobs, nil
}

func (all lessons) ranking(l lesson, w *macer.Weights) ([]byte, error) {
	p, err := row{Language: "c", Broken: l.Broken, Fixed: all.Fixed}.parse()
	if err != nil {
		return nil, err
	}
	mined, _ := p.mine(l.Cause)
	descriptions, right := w.Rehearse(p.before, l.Cause, mined)
	if len(descriptions) == 0 {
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
				indexes[tag], names = len(names), append(names, tag)
			}
			row = append(row, float32(indexes[tag]))
		}
		measures, tags, labels = append(measures, d.Measures), append(tags, row), append(labels, feature.Flag(right[i]))
	}
	metadata := map[string]string{"fit": macer.Fit, "group": all.Group, "tags": strings.Join(names, "\n")}
	return safetensors(metadata, feature.Matrix("measures", measures), feature.Matrix("tags", tags), vector("labels", labels))
}
