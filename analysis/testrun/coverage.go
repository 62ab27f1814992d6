package testrun

import (
	"context"
	"maps"
	"strconv"
	"strings"
)

// Coverage comes from probes written into the source, so it needs no tool and works under any command.
// A probe appends its number to a file when it is first reached, which survives a crash or a hang.

const coverageRecord = "darn-coverage"

// cover fills in each report's Covered, unless the program does not run with its probes.
func (s *Suite) cover(ctx context.Context, w *workspace, reports []TestReport) error {
	if s.runner.Probes == nil {
		return nil
	}
	var numbers numbering
	text, owners, err := numbers.probed(s.file, s.runner.Probes, w.tempPath(coverageRecord), programFile)
	if err != nil {
		return err
	}
	if _, built, err := w.install(ctx, text); !built {
		return err
	}
	limit := s.limit(true)
	limit.Busy = min(limit.Busy, s.patience/2)
	for i, e := range s.examples {
		if !s.isCommand && s.isOverdue() {
			break
		}
		if err := w.Temp.RemoveAll(coverageRecord); err != nil {
			return err
		}
		if _, err := w.execute(ctx, e, limit); err != nil {
			return err
		}
		record, err := w.Temp.ReadFile(coverageRecord)
		if err != nil {
			continue // no probe was reached
		}
		hits := reached(passagesIn(string(record)))
		reports[i].Covered = map[int]bool{}
		for line, owner := range owners {
			reports[i].Covered[line] = owner < 0 || hits[owner]
		}
	}
	return nil
}

// passage is what one run of one test reached.
type passage struct {
	test    int    // from 1, or 0 for what ran outside any test
	variant string // tells it from other runs of that test
	probes  map[int]bool
	order   []int // the probes, as they were first reached
}

// passagesIn reads a record. They come in the order in which they began.
func passagesIn(record string) (passages []*passage) {
	known := map[string]*passage{}
	for line := range strings.Lines(record) {
		number, key, _ := strings.Cut(strings.TrimSpace(line), " ")
		probe, err := strconv.Atoi(number)
		if err != nil {
			continue // the run was ended as it wrote
		}
		if known[key] == nil {
			test, variant, _ := strings.Cut(key, " ")
			known[key] = &passage{variant: variant, probes: map[int]bool{}}
			known[key].test, _ = strconv.Atoi(test)
			passages = append(passages, known[key])
		}
		if probe >= 0 {
			known[key].probes[probe] = true
			known[key].order = append(known[key].order, probe)
		}
	}
	return passages
}

// reached returns the probes that any of some passages reached.
func reached(passages []*passage) map[int]bool {
	probes := map[int]bool{}
	for _, p := range passages {
		maps.Copy(probes, p.probes)
	}
	return probes
}
