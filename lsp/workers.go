package lsp

import (
	"context"
	"log"
	"runtime/debug"
	"sync"
)

// workers counts the work in hand, so that the server leaves no process or scratch folder behind.
type workers struct {
	mu     sync.Mutex
	active int
	closed bool
	group  sync.WaitGroup
}

// enter reports whether work may start. If so, leave must follow it.
func (w *workers) enter() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		w.active++
		w.group.Add(1)
	}
	return !w.closed
}

func (w *workers) leave() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.active--
	w.group.Done()
}

func (w *workers) count() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.active
}

// close refuses new work, and waits for the rest.
func (w *workers) close() {
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	w.group.Wait()
}

// spawn runs work in the background. A panic in it is logged, and the server goes on.
func (s *server) spawn(work func()) {
	if !s.workers.enter() {
		return
	}
	go func() {
		defer s.workers.leave()
		defer func() {
			if p := recover(); p != nil {
				log.Printf("darn: panic: %v\n%s", p, debug.Stack())
			}
		}()
		work()
	}()
}

// acquire waits for a slot, and returns the function that frees it.
func acquire(ctx context.Context, slots chan struct{}) (func(), error) {
	select {
	case slots <- struct{}{}:
		return func() { <-slots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
