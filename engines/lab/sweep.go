package lab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"darn/engines/internal/patching"
	"darn/models"
)

// Sweep says which of the search's tuning numbers to vary, and on what.
type Sweep struct {
	Data    string // a folder of data sets, of which only the _train files are read
	Field   string // such as "Search.RivalOdds" or "Search.Rounds.0.Width"
	Values  []string
	Limit   int // on the number of bugs, which are taken in a fixed order
	Budget  time.Duration
	NoModel bool
}

// TuningFields lists the numbers that a sweep can vary, each with its default.
func TuningFields() (lines []string) {
	tuning := patching.DefaultTuning()
	fields := fieldsOf(&tuning)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		lines = append(lines, fmt.Sprintf("%s = %v", name, fields[name]))
	}
	return lines
}

// fieldsOf returns the numbers and flags of a tuning, by their paths.
func fieldsOf(tuning *patching.Tuning) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	var walk func(path string, v reflect.Value)
	walk = func(path string, v reflect.Value) {
		switch v.Kind() {
		case reflect.Struct:
			for i := range v.NumField() {
				walk(path+"."+v.Type().Field(i).Name, v.Field(i))
			}
		case reflect.Slice:
			for i := range v.Len() {
				walk(fmt.Sprint(path, ".", i), v.Index(i))
			}
		default:
			fields[strings.TrimPrefix(path, ".")] = v
		}
	}
	walk("", reflect.ValueOf(tuning).Elem())
	return fields
}

// tuningWith returns the default tuning with one field changed.
func tuningWith(name, value string) (patching.Tuning, error) {
	tuning := patching.DefaultTuning()
	field, ok := fieldsOf(&tuning)[name]
	if !ok {
		return tuning, fmt.Errorf("there is no field %q; darn-lab sweep --help lists them", name)
	}
	var err error
	switch target := field.Addr().Interface().(type) {
	case *time.Duration:
		*target, err = time.ParseDuration(value)
	default:
		err = json.Unmarshal([]byte(value), target)
	}
	if err != nil || strings.HasPrefix(value, "-") {
		return tuning, fmt.Errorf("%s cannot be %q; it takes a %s that is not negative", name, value, field.Type())
	}
	return tuning, nil
}

// Run searches each bug once for each value, and prints a row for each value. A search is shown half of a bug's
// tests, and has solved the bug if its first patch passes them all.
func (s Sweep) Run(ctx context.Context, out io.Writer) error {
	var tunings []patching.Tuning
	for _, value := range s.Values {
		tuning, err := tuningWith(s.Field, value)
		if err != nil {
			return err
		}
		tunings = append(tunings, tuning)
	}
	if s.Limit <= 0 || s.Budget <= 0 {
		return errors.New("the limit and the budget must be above zero")
	}
	bugs, err := readTestedBugs(s.Data)
	if err != nil {
		return err
	}
	if len(bugs) == 0 {
		return fmt.Errorf("no bug under %s has tests; docs/training.md says where the data comes from", s.Data)
	}
	ctx, cancel := context.WithCancel(ctx) // which ends the compilers
	defer cancel()
	w, err := newTestSearcher(ctx, Options{Compilers: []string{"gcc"}})
	if err != nil {
		return err
	}

	fmt.Fprintf(out, "%s\tbugs\tsolved\ttried\tseconds\n", s.Field)
	for i, tuning := range tunings {
		total, err := s.measure(ctx, w, bugs[:min(len(bugs), s.Limit)], tuning)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%.1f\n", s.Values[i], total.bugs, total.solved, total.tried, total.seconds)
	}
	return nil
}

// sweepTotal adds up the searches under one tuning.
type sweepTotal struct {
	bugs, solved, tried int
	seconds             float64
}

// measure opens a model of its own, so that no tuning gains from what an earlier one left in the cache.
func (s Sweep) measure(ctx context.Context, w searcher, bugs []testedBug, t patching.Tuning) (sweepTotal, error) {
	var total sweepTotal
	var m *models.Model
	if !s.NoModel {
		var err error
		m, err = models.Open(0)
		if err != nil {
			return total, err
		}
		defer m.Close()
	}
	for _, b := range bugs {
		if err := s.search(ctx, w, m, b, t, &total); err != nil {
			return total, fmt.Errorf("bug %s: %w", b.name, err)
		}
	}
	return total, nil
}

// search adds one bug's search to a total. It leaves out a bug that its tests cannot judge.
func (s Sweep) search(
	ctx context.Context, w searcher, m *models.Model, b testedBug, tuning patching.Tuning, total *sweepTotal,
) error {
	folder, err := os.MkdirTemp("", "darn-lab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	ctx, cancel := context.WithCancel(ctx) // which closes the suites
	defer cancel()
	e, err := w.setExercise(ctx, m, b, folder, tuning, 2)
	if e == nil {
		return err
	}
	began := time.Now()
	e.job.Deadline = began.Add(s.Budget)
	passes, tried, err := e.patcher.Search(ctx, e.job)
	if err != nil {
		return err
	}
	ranked, err := e.patcher.Rank(ctx, e.job, passes)
	total.bugs++
	total.tried += tried
	total.seconds += time.Since(began).Seconds()
	if err != nil || len(ranked.Offered) == 0 {
		return err
	}
	solved, err := e.all.Confirm(ctx, ranked.Offered[0].Edits.Apply(b.before.Text))
	if solved {
		total.solved++
	}
	return err
}
