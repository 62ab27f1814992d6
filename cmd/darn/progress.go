package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// meter shows counted work: a bar for each step in a terminal, and a line for each elsewhere.
// It is safe for concurrent use.
type meter struct {
	mu   sync.Mutex
	step string
	bar  *progressbar.ProgressBar
}

// unknown is the total of a step that has no set end. Only a terminal shows such a step.
const unknown = -1

func (m *meter) show(step string, done, total int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if step != m.step {
		m.clear()
		m.step = step
		if term.IsTerminal(int(os.Stderr.Fd())) {
			m.bar = newBar(int64(total), progressbar.OptionSetDescription(step))
		} else if total != unknown {
			say("%s (%d)", step, total)
		}
	}
	if m.bar != nil {
		_ = m.bar.Set(done) // a bar that cannot be drawn is no reason to stop
	}
}

// newBar starts a bar on standard error, which is wiped when it finishes.
func newBar(total int64, option progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, option,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
}

// clear removes the bar. It must not run at the same time as show.
func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Finish()
		m.bar = nil
	}
}
