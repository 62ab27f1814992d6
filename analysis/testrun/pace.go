package testrun

import (
	"slices"
	"sync"
	"time"
)

// pace remembers how long a command took on the latest candidates. With a warm interpreter or a shared build that is
// far less than it took on the program, whose own run may also have waited for the tests' time-outs.
type pace struct {
	mu     sync.Mutex
	latest []time.Duration
}

const paceMemory = 16

func (p *pace) record(took time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.latest = append(p.latest[max(len(p.latest)+1-paceMemory, 0):], took)
}

// typical returns a rather slow run's time, or until there are enough to say, the fallback.
func (p *pace) typical(fallback time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.latest) < paceMemory/4 {
		return fallback
	}
	return min(slices.Sorted(slices.Values(p.latest))[len(p.latest)*3/4], fallback)
}
