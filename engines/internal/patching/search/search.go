// Package search searches for patches that pass the user's tests. At each step it does whatever promises the most
// chance of the fix for each second: trying the likeliest drafts, or having the backbone write more at some line.
// It does not know how a test is run.
package search

import (
	"cmp"
	"container/heap"
	"context"
	"math"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/testrun"
	"darn/engines/internal/patching/alpharepair"
	"darn/engines/internal/patching/mutation"
	"darn/models"
)

// Job is what a search is given.
type Job struct {
	Program  *mutation.Program
	Suite    *testrun.Suite // which has examined the program
	Outcomes []testrun.Outcome
	Weights  []float64     // of the code lines; one with none is left alone
	Model    *models.Model // nil for tweaks alone
	Check    alpharepair.Check
	Deadline time.Time
	Progress func(tried, passed int)
}

// Pass is a draft that passed the tests.
type Pass struct {
	Site *mutation.Site
	mutation.Draft
	Odds float64 // its chance of being the fix, before it was tried
}

// rounds are the backbone's visits to one line, each with the chance that it finds a fix that the earlier ones and
// the tweaks did not.
var rounds = []struct {
	beam alpharepair.Beam
	gain float64
}{
	{alpharepair.Beam{Width: 24, Steps: 8}, 0.12},
	{alpharepair.Beam{Width: 24, Steps: 10, Blind: true}, 0.07},
	{alpharepair.Beam{Width: 72, Steps: 12}, 0.06},
	{alpharepair.Beam{Width: 72, Steps: 14, Blind: true}, 0.04},
}

const (
	// bestTweak is about the most that one tweak's chance comes to, which says when a line's must be listed.
	bestTweak = 0.3
	// fillSoftening turns a fill's log-probability into its share of a round's gain.
	fillSoftening = 0.5
	// lateness is the factor for a draft that ran out of time. Most never end, and a few are only slow.
	lateness = 0.003
	// Rivals are collected for so long after the first pass, or half as long as that took, while they have a chance.
	rivalTime, rivalOdds = 1500 * time.Millisecond, 0.01
	maxPasses            = 24
	maxQueued            = 200_000
)

type search struct {
	Job
	queue    queue
	symptom  mutation.Symptom
	unlisted []int // the lines whose tweaks are yet to be listed, likeliest first
	sites    map[int]*mutation.Site
	visits   map[int]int
	passes   []Pass
	tried    int
	// The costs in seconds, which are learned as the search goes: of a try, and of a beam for each unit of width.
	perTry, perWidth float64
}

// Search returns the drafts that passed, likeliest first. They were tried by short cuts, so each needs confirming.
func Search(ctx context.Context, job Job) (passes []Pass, tried int, err error) {
	s := &search{
		Job: job, queue: queue{known: map[mutation.Key]*entry{}}, symptom: symptomOf(job.Outcomes),
		sites: map[int]*mutation.Site{}, visits: map[int]int{}, perWidth: 0.05,
	}
	for i, weight := range job.Weights {
		if weight > 0 {
			s.unlisted = append(s.unlisted, i)
		}
	}
	slices.SortStableFunc(s.unlisted, func(a, b int) int { return cmp.Compare(job.Weights[b], job.Weights[a]) })
	timed, cancel := context.WithDeadline(ctx, job.Deadline)
	defer cancel()
	if err = s.run(timed); timed.Err() != nil {
		err = ctx.Err()
	}
	slices.SortStableFunc(s.passes, func(a, b Pass) int { return cmp.Compare(b.Odds, a.Odds) })
	return s.passes[:min(len(s.passes), maxPasses)], s.tried, err
}

func (s *search) run(ctx context.Context) (err error) {
	start, end, floor := time.Now(), s.Deadline, 0.0
	for err == nil && time.Now().Before(end) && len(s.passes) < maxPasses {
		s.list()
		line, gain, seconds := s.nextVisit()
		switch best := s.queue.best(); {
		case gain > floor && gain*s.perTry >= best*seconds && time.Until(end).Seconds() > seconds:
			err = s.visit(ctx, line)
		case best > floor:
			hadNone := len(s.passes) == 0
			if err = s.try(ctx); hadNone && len(s.passes) > 0 {
				end = time.Now().Add(max(rivalTime, time.Since(start)/2))
				err = cmp.Or(err, s.forgive(ctx))
			}
		default:
			return nil
		}
		for _, p := range s.passes {
			floor = max(floor, rivalOdds*p.Odds)
		}
		s.Progress(s.tried, len(s.passes))
	}
	return err
}

// forgive gives more time to a few drafts that ran out of it, if they are likelier than the first pass and on its
// line. On a busy machine the right one can be late by bad luck.
func (s *search) forgive(ctx context.Context) error {
	const maxForgiven = 4
	late := slices.DeleteFunc(slices.Clone(s.queue.entries), func(e *entry) bool {
		return !e.late || e.Site != s.passes[0].Site || e.Odds/lateness < s.passes[0].Odds
	})
	slices.SortFunc(late, func(a, b *entry) int { return cmp.Compare(b.Odds, a.Odds) })
	late = late[:min(len(late), maxForgiven)]
	for _, e := range late {
		heap.Remove(&s.queue, e.index)
	}
	return s.judge(ctx, late, true)
}

// list queues the tweaks of each line that might have a likelier one than the queue has.
func (s *search) list() {
	for len(s.unlisted) > 0 && bestTweak*s.Weights[s.unlisted[0]] > s.queue.best() && s.queue.Len() < maxQueued {
		site := s.Program.Site(s.unlisted[0])
		s.sites[site.Index], s.unlisted = site, s.unlisted[1:]
		tweaks := site.Tweaks()
		for _, d := range slices.Concat(tweaks, site.Pairs(tweaks), site.Wordings(s.symptom)) {
			s.queue.add(site, d, s.Weights[site.Index]*d.Chance)
		}
	}
}

// nextVisit finds the line where the backbone would gain the most for its time.
func (s *search) nextVisit() (line int, gain, seconds float64) {
	seconds = 1
	for i, weight := range s.Weights {
		if s.Model == nil || s.sites[i] == nil || s.visits[i] == len(rounds) {
			continue
		}
		r := rounds[s.visits[i]]
		if g, cost := weight*r.gain, s.perWidth*float64(r.beam.Width); g/cost > gain/seconds {
			line, gain, seconds = i, g, cost
		}
	}
	return line, gain, seconds
}

func (s *search) visit(ctx context.Context, line int) error {
	site, r, began := s.sites[line], rounds[s.visits[line]], time.Now()
	s.visits[line]++
	fills, err := alpharepair.Fills(ctx, s.Model, site, r.beam, s.Deadline)
	s.perWidth = (s.perWidth + time.Since(began).Seconds()/float64(r.beam.Width)) / 2
	shares := make([]float64, len(fills))
	for i, f := range fills {
		shares[i] = math.Exp(fillSoftening * f.Score)
	}
	normalise(shares)
	for i, f := range fills {
		s.queue.add(site, f.Draft, s.Weights[line]*rounds[0].gain*2*shares[i])
	}
	return err
}

// try runs a batch of the likeliest drafts.
func (s *search) try(ctx context.Context) error {
	began := time.Now()
	var prompt, slow []*entry
	// A second, patient try costs as much as many first ones.
	for size := 0; size < s.Suite.Appetite() && s.queue.Len() > 0; s.list() {
		if e := heap.Pop(&s.queue).(*entry); e.late {
			slow, size = append(slow, e), size+20
		} else {
			prompt, size = append(prompt, e), size+1
		}
	}
	if err := s.judge(ctx, prompt, false); err != nil {
		return err
	}
	if cost := time.Since(began).Seconds() / float64(len(prompt)); s.perTry == 0 && len(prompt) > 0 {
		s.perTry = cost / 2 // the first batch also pays for warming up
	} else if len(prompt) > 0 {
		s.perTry = 0.7*s.perTry + 0.3*cost
	}
	return s.judge(ctx, slow, true)
}

func (s *search) judge(ctx context.Context, batch []*entry, patient bool) error {
	var edits []analysis.Edits
	for _, e := range batch {
		edits = append(edits, e.Site.Edits(e.Draft))
	}
	if len(batch) == 0 {
		return nil
	}
	if !patient && s.Suite.WantsScreening() {
		sound, err := s.Check(ctx, edits)
		if err != nil {
			return err
		}
		kept := 0
		for i := range sound {
			if sound[i] {
				batch[kept], edits[kept], kept = batch[i], edits[i], kept+1
			}
		}
		batch, edits = batch[:kept], edits[:kept]
	}
	verdicts, err := s.Suite.Try(ctx, edits, patient)
	for i, e := range batch {
		if e.late {
			e.Odds /= lateness
		} else {
			s.tried++
		}
		if verdicts[i] == testrun.Passes {
			s.passes = append(s.passes, e.Pass)
		} else if verdicts[i] == testrun.Late && !e.late {
			e.late, e.Odds = true, e.Odds*lateness
			heap.Push(&s.queue, e)
		}
	}
	return err
}
