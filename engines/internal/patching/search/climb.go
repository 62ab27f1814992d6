package search

import (
	"hash/maphash"
	"maps"
	"math"

	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
)

// Climber makes new versions from one version.
type Climber interface {
	// After returns the version that a patch gives, which does on the tests as the attempts say.
	After(step patch.Patch, attempts map[string]testrun.Attempt) (Version, error)
	// Carry turns a patch of the version before this one into a patch of this one, unless it touches the step.
	Carry(p patch.Patch) (patch.Patch, bool)
	// Name is equal for patches that make the same change in different versions.
	Name(p patch.Patch) string
	// Join turns a patch of this version into one of the version before it, which makes the step too.
	Join(p patch.Patch) patch.Patch
}

// foothold is a patch that fails, but from which a further patch might pass.
type foothold struct {
	from     *front
	step     patch.Patch
	attempts map[string]testrun.Attempt
	weight   float64 // among its version's footholds
	gains    bool    // it has more credit than its version
	climbed  bool
}

func (h *foothold) chance() float64 {
	t := h.from.tuning
	return h.from.chance() * t.ClimbShare * h.weight / (h.from.weight + t.UnseenWeight)
}

// These are shares of the credit that a version lacks.
const toleratedLoss, noticedGain = -0.03, 1e-4

// consider keeps a patch as a foothold if it changes what the program does, and loses next to no credit. Of several
// that behave alike, the first to be tried is the likeliest, and stands for them all. A patch that is sure to be
// needed is kept whatever it does, since another bug may hide its effect.
func (f *front) consider(p patch.Patch, attempts map[string]testrun.Attempt) {
	if f.Climber == nil || len(attempts) == 0 || f.steps+1 >= f.tuning.MaxSteps {
		return
	}
	all := maps.Clone(f.Attempts)
	maps.Copy(all, attempts)
	change := compare(f.Attempts, attempts)
	isNew := change.differs && change.gain >= toleratedLoss && !f.reached[behaviourOf(all)]
	isSure := p.Prior >= f.tuning.SureChance
	if !isNew && !isSure {
		return
	}
	f.reached[behaviourOf(all)] = true
	h := &foothold{from: f, step: p, attempts: all, gains: change.gain > noticedGain}
	h.weight = math.Pow(p.Prior, f.tuning.PriorPower) * math.Exp(f.tuning.GainPower*max(change.gain, 0))
	if change.mends {
		h.weight *= f.tuning.MendingFactor
	}
	if !h.gains && !isSure {
		h.weight *= f.tuning.LevelFactor
	}
	if change.setback {
		h.weight *= f.tuning.SetbackFactor
	}
	f.footholds = append(f.footholds, h)
	f.weight += h.weight
}

// change is how a patch does beside the version that it patches.
type change struct {
	gain    float64 // as a share of the credit that the version lacks
	differs bool
	mends   bool // it passes a test that the version fails
	setback bool // it fails a test that the version passes
}

func compare(before, after map[string]testrun.Attempt) (c change) {
	missing := 0.0
	for name, old := range before {
		missing += 1 - old.Credit
		if fresh, ran := after[name]; ran {
			c.gain += fresh.Credit - old.Credit
			c.differs = c.differs || fresh.Digest != old.Digest || fresh.Credit != old.Credit
			c.mends = c.mends || fresh.Passes() && !old.Passes()
			c.setback = c.setback || old.Passes() && !fresh.Passes()
		}
	}
	if missing > 0 {
		c.gain /= missing
	}
	return c
}

var behaviourSeed = maphash.MakeSeed()

// behaviourOf is equal for versions that do the same on every test.
func behaviourOf(attempts map[string]testrun.Attempt) (sum uint64) {
	type outcome struct {
		name   string
		digest uint64
		passes bool
	}
	for name, a := range attempts {
		sum += maphash.Comparable(behaviourSeed, outcome{name, a.Digest, a.Passes()})
	}
	return sum
}

// bestFoothold finds the likeliest foothold that has not been climbed, and the chance that its first patch passes.
func (s *Search) bestFoothold() (best *foothold, promise float64) {
	for _, f := range s.fronts {
		var own *foothold
		for _, h := range f.footholds {
			if !h.climbed && (own == nil || h.weight > own.weight) {
				own = h
			}
		}
		if own != nil && f.steps < s.most && own.chance()*s.job.Tuning.FreshBest > promise {
			best, promise = own, own.chance()*s.job.Tuning.FreshBest
		}
	}
	return best, promise
}

// climb opens a front in a foothold's version. The other footholds that gained are among its first patches, since
// two bugs often have a foothold each.
func (s *Search) climb(h *foothold) {
	h.climbed = true
	version, err := h.from.Climber.After(h.step, h.attempts)
	if err != nil { // the step gave a text that cannot be read, so it leads nowhere
		return
	}
	f := newFront(version, h.from.tuning)
	f.origin = h
	f.steps = h.from.steps + 1
	for _, other := range h.from.footholds {
		if p, ok := f.Climber.Carry(other.step); ok && other != h && other.gains {
			p.Prior = f.tuning.CarriedChance * other.weight / (h.from.weight - h.weight + f.tuning.UnseenWeight)
			f.queue.add(p)
		}
	}
	s.fronts = append(s.fronts, f)
}
