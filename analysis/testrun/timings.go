package testrun

import (
	"slices"
	"sync"
	"time"
)

// timings remembers how much processor time a command took on the latest candidates. With a warm interpreter or a
// shared build that is far less than it took on the program.
type timings struct {
	mu     sync.Mutex
	latest []time.Duration
}

const timingsKept = 16

func (t *timings) record(took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.latest = append(t.latest[max(len(t.latest)+1-timingsKept, 0):], took)
}

// typical returns a rather slow run's time, or the fallback until enough runs are known.
func (t *timings) typical(fallback time.Duration) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.latest) < timingsKept/4 {
		return fallback
	}
	return min(slices.Sorted(slices.Values(t.latest))[len(t.latest)*3/4], fallback)
}
