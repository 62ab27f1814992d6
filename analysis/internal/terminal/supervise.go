package terminal

import (
	"context"
	"time"
)

// supervise holds a program to its limits until it has ended.
func (s *session) supervise(ctx context.Context, p *program, ended <-chan struct{}) {
	var late, overdue <-chan time.Time
	if s.Time > 0 {
		late = time.After(s.Time)
	}
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	cancelled, stopped := ctx.Done(), s.stopped
	for {
		select {
		case <-ended:
			return
		case <-cancelled:
			cancelled = nil
			s.halt(Interrupted)
		case <-late:
			s.wasIdle = isIdle(p)
			s.halt(Late)
		case <-poll.C:
			s.weigh(p)
		case <-stopped:
			stopped = nil
			overdue = time.After(grace)
			s.interrupt(p)
		case <-overdue:
			p.kill()
		}
	}
}

// isIdle looks several times, since a busy program also waits for its output to be taken.
func isIdle(p *program) bool {
	const looks, between = 5, 10 * time.Millisecond
	for range looks {
		if used := p.usage(); used.Running || len(used.Processes) == 0 {
			return false
		}
		time.Sleep(between)
	}
	return true
}

func (s *session) interrupt(p *program) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.signalled {
		p.interrupt()
	}
}

// weigh stops a program that holds too much. One that goes on growing gets no time to explain itself.
func (s *session) weigh(p *program) {
	used := p.usage()
	switch {
	case s.Processes > 0 && len(used.Processes) > s.Processes:
		s.halt(Forking)
		p.kill()
	case s.Memory > 0 && used.Memory > s.Memory:
		s.halt(Swelling)
		if used.Memory > s.Memory*3/2 {
			p.kill()
		}
	}
}
