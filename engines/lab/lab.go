// Package lab exports training examples for the heads. They are computed by the very code that runs in
// the product, so that training cannot drift from it. It also measures the compile fixer beside its
// peers. Only darn-lab imports this package. It does not know how a head is fitted.
package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"darn/models"
)

// Options says what to export.
type Options struct {
	Data  string // a folder of data sets, of which only the _train files are read
	Out   string // where examples are kept; those already there are not made again
	Limit int    // on the number of examples, which are taken in a fixed order; zero for none
	// Compilers are those whose messages MACER is to learn.
	Compilers []string
	// Language, if not "", is the only one whose compile errors are exported.
	Language string
	// Releases is a folder of real projects' sources, from which the line scorer gets further bugs.
	Releases string
	// Folds is a folder of weights, fitted without each fold in turn, for the examples of a head that builds on them.
	Folds string
	Log   io.Writer // for progress
}

// exporter lists a head's examples, and names the subfolder that holds them.
type exporter func(context.Context, Options) (folder string, jobs []job, err error)

var exporters = map[string]exporter{
	"cases":     caseJobs,
	"placings":  placingJobs,
	"proposals": proposalJobs,
	"projects":  projectJobs,
	"llmao":     lineJobs,
	"facts":     factJobs,
	"tweaks":    mutationJobs,
	"appt":      patchJobs,
	"passes":    passJobs,
	"rivals":    rivalJobs,
	"luck":      luckJobs,
	"readings":  readingJobs,
	"verdicts":  verdictJobs,
}

// job makes one file. An empty one records that the example turned out to be of no use.
type job struct {
	name       string
	needsModel bool
	run        func(context.Context, *models.Model) ([]byte, error)
}

// modelJob makes a file of tensors, with the help of the backbone.
func modelJob(name string, run func(context.Context, *models.Model) ([]byte, error)) job {
	return job{name: name + ".safetensors", needsModel: true, run: run}
}

func byName(a, b job) int { return strings.Compare(a.name, b.name) }

// Export writes one kind of example, and returns the folder that holds them.
func Export(ctx context.Context, kind string, o Options) (string, error) {
	list, ok := exporters[kind]
	if !ok {
		kinds := strings.Join(slices.Sorted(maps.Keys(exporters)), ", ")
		return "", fmt.Errorf("there are no %q examples; choose from %s", kind, kinds)
	}
	ctx, cancel := context.WithCancel(ctx) // which ends the exporter's helper processes
	defer cancel()
	folder, jobs, err := list(ctx, o)
	if err != nil {
		return "", err
	}
	if o.Limit > 0 {
		jobs = jobs[:min(len(jobs), o.Limit)]
	}
	folder = filepath.Join(o.Out, kind, folder)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	jobs = slices.DeleteFunc(jobs, func(j job) bool {
		_, err := os.Stat(filepath.Join(folder, j.name))
		return err == nil
	})
	return folder, runAll(ctx, jobs, folder, o.Log)
}

// runAll gives each core a model of its own, which is faster than sharing the cores within one.
func runAll(ctx context.Context, jobs []job, folder string, log io.Writer) error {
	const maxWorkers = 8 // each holds about 600 MB
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), maxWorkers, len(jobs)) {
		group.Go(func() (err error) {
			var m *models.Model
			if jobs[0].needsModel {
				m, err = models.Open(1)
				if err != nil {
					return err
				}
				defer m.Close()
			}
			for i := int(taken.Add(1)); i <= len(jobs); i = int(taken.Add(1)) {
				if i%250 == 1 {
					fmt.Fprintf(log, "%s: %d of %d\n", folder, i, len(jobs))
				}
				j := jobs[i-1]
				data, err := j.run(ctx, m)
				if err := errors.Join(err, ctx.Err()); err != nil {
					return fmt.Errorf("%s: %w", j.name, err)
				}
				if err := save(filepath.Join(folder, j.name), data); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
