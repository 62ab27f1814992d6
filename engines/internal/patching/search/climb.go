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
	// Sequels returns the patches of this version that its step suggests, each with its chance.
	Sequels() []patch.Patch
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

// consider keeps a patch as a foothold if it changes what the program does, and loses next to no credit. Of several
// that behave alike, the first to be tried is the likeliest, and stands for them all.
func (f *front) consider(p patch.Patch, attempts map[string]testrun.Attempt) {
	const tolerated, noticed = -0.03, 1e-4 // shares of the missing credit
	if f.Climber == nil || len(attempts) == 0 || f.steps+1 >= f.tuning.MaxSteps {
		return
	}
	all := maps.Clone(f.Attempts)
	maps.Copy(all, attempts)
	change := compare(f.Attempts, attempts)
	if !change.differs || change.gain < tolerated || f.reached[behaviourOf(all)] {
		return
	}
	f.reached[behaviourOf(all)] = true
	h := &foothold{from: f, step: p, attempts: all, gains: change.gain > noticed}
	h.weight = p.Prior * math.Exp(f.tuning.GainPower*change.gain)
	if !h.gains {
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
	setback bool // it fails a test that the version passes
}

func compare(before, after map[string]testrun.Attempt) (c change) {
	missing := 0.0
	for name, old := range before {
		missing += 1 - old.Credit
		if fresh, ran := after[name]; ran {
			c.gain += fresh.Credit - old.Credit
			c.differs = c.differs || fresh.Digest != old.Digest || fresh.Credit != old.Credit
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
	for _, p := range f.Climber.Sequels() {
		f.queue.add(p)
	}
	for _, other := range h.from.footholds {
		if p, ok := f.Climber.Carry(other.step); ok && other != h && other.gains {
			p.Prior = f.tuning.CarriedChance * other.weight / (h.from.weight - h.weight + f.tuning.UnseenWeight)
			f.queue.add(p)
		}
	}
	s.fronts = append(s.fronts, f)
}
