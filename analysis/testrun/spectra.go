package testrun

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"darn/analysis/guard"
	"darn/analysis/internal/frameworks"
	"darn/analysis/internal/languages"
	"darn/analysis/internal/runner"
	"darn/analysis/internal/sandbox"
)

// This file joins what a runner says, which tests failed, with what the probes say, which tests ran each line.

// A source that starts the tests has an assertion for at least one in so many lines.
const driverShare = 8

// testOf returns the function that began a passage. It has no part if none did.
func (v *Survey) testOf(p *passage) marked {
	if p.test == 0 {
		return marked{}
	}
	return v.numbers.tests[p.test-1]
}

// sort divides a run's passages into failing and passing tests.
func (v *Survey) sort(ctx context.Context, w *workspace, passages []*passage, result sandbox.Result) error {
	reading := v.suite.reading
	v.addFixtures(passages)
	among := passages
	alone, err := v.failingPrograms(ctx, w)
	if err != nil {
		return err
	}
	if len(alone) > 0 {
		v.addFixtures(alone)
		among = alone
	}
	var failing, doubtful []*passage
	for i, f := range reading.Failures {
		// A program's tests share its variables, so one that fails may take the next ones with it.
		if reading.Programs && i > 0 && reading.Failures[i-1].Name == f.Name {
			doubtful = append(doubtful, v.passagesOf(f, among)...)
			continue
		}
		failing = append(failing, v.passagesOf(f, among)...)
	}
	crashed := result.Stop != 0 || result.Status < 0 || result.Status > 128 ||
		slices.ContainsFunc(reading.Failures, func(f frameworks.Failure) bool { return f.Crashed })
	processes := v.processes(among)
	blame := func(process []*passage) {
		active := those(process, func(p *passage) bool { return len(p.probes) > 0 })
		if crashed && len(active) > 0 || len(active) == 1 {
			failing = append(failing, active[len(active)-1])
			return
		}
		failing = append(failing, &passage{probes: reached(process)}) // any of its tests may be the one
		doubtful = append(doubtful, process...)
	}
	switch {
	case len(alone) > 0:
		for _, process := range processes {
			if !slices.ContainsFunc(process, func(p *passage) bool { return slices.Contains(failing, p) }) {
				blame(process)
			}
		}
	case len(failing) == 0 && len(processes) > 0: // most commands stop at the program that fails
		blame(processes[len(processes)-1])
		if !reading.Programs && !crashed && len(processes) > 1 {
			blame(passages)
		}
	}
	if crashed {
		v.noteEndings(failing)
	}
	v.divide(passages, failing, doubtful)
	return nil
}

// divide keeps the failing passages, and as passing the tests that are neither those nor doubtful.
func (v *Survey) divide(passages, failing, doubtful []*passage) {
	for i, p := range failing {
		if len(p.probes) > 0 && !slices.Contains(failing[:i], p) {
			v.failing = append(v.failing, p.probes)
			v.Names = append(v.Names, v.testOf(p).name)
		}
	}
	if len(v.failing) == 0 && len(reached(passages)) > 0 { // the fault may lie in what ran before any test
		v.failing = append(v.failing, reached(passages))
		return
	}
	for _, p := range passages {
		isSame := func(other *passage) bool {
			return other == p || other.test == p.test && maps.Equal(other.probes, p.probes) && v.suite.reading.Programs
		}
		part := v.testOf(p).part
		isTest := (part == runner.Test || part == runner.Entry) && len(p.probes) > 0
		if isTest && !slices.ContainsFunc(failing, isSame) && !slices.ContainsFunc(doubtful, isSame) {
			v.passing = append(v.passing, p)
		}
	}
}

// addFixtures counts what a fixture reached as part of each test that it serves.
func (v *Survey) addFixtures(passages []*passage) {
	fixtures := map[string][]*passage{}
	keyOf := func(p *passage) string {
		if v.suite.reading.Programs { // whose passages each have a variant of their own
			return ""
		}
		return p.variant
	}
	for _, p := range passages {
		if v.testOf(p).part == runner.Fixture {
			fixtures[keyOf(p)] = append(fixtures[keyOf(p)], p)
		}
	}
	for _, p := range passages {
		for _, fixture := range fixtures[keyOf(p)] {
			isOwn := keyOf(p) != "" || v.testOf(fixture).file == v.testOf(p).file
			if v.testOf(p).part == runner.Test && isOwn {
				maps.Copy(p.probes, fixture.probes)
			}
		}
	}
}

// failingPrograms runs only the programs that failed, where the runner knows no more of a test than its program.
func (v *Survey) failingPrograms(ctx context.Context, w *workspace) ([]*passage, error) {
	const most = 300
	s := v.suite
	narrowings := s.narrowings(s.reading.Failures[:min(len(s.reading.Failures), most)])
	if !s.reading.Programs || len(narrowings) == 0 {
		return nil, nil
	}
	_, err := w.executeAlone(ctx, s.narrowed(narrowings[len(narrowings)-1].Again), allowing(s.patience))
	return v.passages(w), err
}

// passagesOf returns the runs of the test that a failure names, or in whose function its assertion stands.
func (v *Survey) passagesOf(f frameworks.Failure, among []*passage) []*passage {
	holdsPlace := func(p *passage) bool {
		test := v.testOf(p)
		return slices.ContainsFunc(f.Places, func(place frameworks.Place) bool {
			line := place.Line - 1
			if test.file == nil || line < test.file.Lines.At(test.span.Start) || line > test.file.Lines.At(test.span.End) {
				return false
			}
			source := v.sourceAt(place)
			return source != nil && source.File == test.file && source.isTest
		})
	}
	isNamed := func(p *passage) bool { return f.Function != "" && v.testOf(p).name == f.Function }
	isVariant := func(p *passage) bool { return p.variant != "" && (p.variant == f.Name || p.variant == f.Class) }
	found := those(among, isNamed)
	if len(found) == 0 {
		found = those(among, holdsPlace)
	}
	for _, prefers := range []func(*passage) bool{isVariant, holdsPlace} {
		if preferred := those(found, prefers); len(preferred) > 0 {
			found = preferred
		}
	}
	return found
}

func those(passages []*passage, keeps func(*passage) bool) []*passage {
	return slices.DeleteFunc(slices.Clone(passages), func(p *passage) bool { return !keeps(p) })
}

// processes cuts passages where a process starts.
func (v *Survey) processes(passages []*passage) (all [][]*passage) {
	for _, p := range passages {
		if len(all) == 0 || v.testOf(p).part == runner.Entry {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], p)
	}
	return all
}

// noteEndings keeps the last few probes that tests reached before they crashed or hung, which may leave no trace.
func (v *Survey) noteEndings(failing []*passage) {
	const few = 5
	v.endings = map[int]bool{}
	for _, p := range failing {
		for _, probe := range p.order[max(len(p.order)-few, 0):] {
			v.endings[probe] = true
		}
	}
}

// tally counts the tests that ran each line.
func (v *Survey) tally(passages []*passage) {
	failing, passing := make(map[int]int), make(map[int]int)
	for _, probes := range v.failing {
		for probe := range probes {
			failing[probe]++
		}
	}
	for _, p := range v.passing {
		for probe := range p.probes {
			passing[probe]++
		}
	}
	ran := reached(passages)
	v.Failing, v.Passing = len(v.failing), len(v.passing)
	drivers := v.drivers(ran)
	for _, f := range v.sources {
		if f.isTest || drivers[f] {
			continue
		}
		v.Files = append(v.Files, f)
		f.Lines = make([]Reach, len(f.File.Code))
		f.Final = make([]bool, len(f.File.Code))
		for line, probe := range f.owners {
			if probe >= 0 {
				f.Lines[line] = Reach{true, ran[probe] || failing[probe] > 0, failing[probe], passing[probe]}
				f.Final[line] = v.endings[probe]
			}
		}
	}
}

// drivers returns the sources that are tests though not named so: the command starts them, and they assert. If no other
// source has run, they are the program itself.
func (v *Survey) drivers(ran map[int]bool) map[*Surveyed]bool {
	drivers := map[*Surveyed]bool{}
	hasOthers := false
	words := strings.Fields(v.suite.examples[0].name)
	for _, f := range v.sources {
		isEntry := func(m marked) bool { return m.file == f.File && m.part == runner.Entry }
		isStarted := slices.Contains(words, f.Path) && languages.Of(f.File.Language).Runner.Chooser == nil ||
			slices.ContainsFunc(v.numbers.tests, isEntry)
		if isStarted {
			g, err := guard.New(f.File, guard.Tests{ByStatus: true})
			drivers[f] = err == nil && len(g.TestLines()) > 0 && len(f.File.Code) < driverShare*len(g.TestLines())
		}
		hasRun := slices.ContainsFunc(f.owners, func(probe int) bool { return ran[probe] })
		hasOthers = hasOthers || hasRun && !drivers[f]
	}
	if !hasOthers {
		return nil
	}
	return drivers
}

// neighbours returns the passing tests that run the most of a file's lines that the failing ones run, most first.
func (v *Survey) neighbours(f *Surveyed) (tests []frameworks.Failure) {
	const most = 200
	shared := map[*passage]int{}
	for _, p := range v.passing {
		for line, probe := range f.owners {
			if f.Lines[line].Failing > 0 && p.probes[probe] {
				shared[p]++
			}
		}
	}
	near := those(v.passing, func(p *passage) bool { return shared[p] > 0 })
	slices.SortStableFunc(near, func(a, b *passage) int { return cmp.Compare(shared[b], shared[a]) })
	for _, p := range near[:min(len(near), most)] {
		tests = append(tests, frameworks.Failure{Class: p.variant, Function: v.testOf(p).name})
	}
	return tests
}
