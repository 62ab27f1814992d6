// Package host keeps one checkpoint running in a child process, on the best device that works. It starts the child on
// need, ends it when idle, and falls back to the processor when a GPU fails. It downloads nothing.
package host

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"darn/models/internal/llama"
	"darn/models/internal/worker"
)

// Auto stands for the device that is fastest here.
const Auto = "auto"

// Config says what to run, and how.
type Config struct {
	worker.Setup // whose Device may be Auto, and whose Graphs is left empty
	Runtime      string
	// GraphsOf gives the folder where a recipe's graphs are, or will be built.
	GraphsOf   func(llama.Recipe) string
	StateLayer int
	Probe      Probe
	// ChoiceFile remembers which device Auto chose. Without one it is worked out at each start.
	ChoiceFile string
	Idle       time.Duration // zero for never
	// Notify hears why a GPU was given up. If it is nil, a GPU's failure is an error instead.
	Notify func(string)
}

// Host is safe for concurrent use, and serves one request at a time. Nothing is lost with a child, since every
// request says in full what it is about.
type Host struct {
	Config

	turn     chan struct{} // holding its one slot guards the next three
	child    *child
	requests uint64
	idle     *time.Timer

	mu     sync.Mutex // guards the rest
	device string
	life   context.Context // of the children
	end    context.CancelFunc
}

// New returns a host. The child starts with the first request.
func New(c Config) *Host {
	h := &Host{Config: c, turn: make(chan struct{}, 1)}
	h.life, h.end = context.WithCancel(context.Background())
	return h
}

// Running names the device that the model last started on, or is empty.
func (h *Host) Running() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.device
}

// Close ends the child, even in the middle of a request. A later request starts another.
func (h *Host) Close() {
	h.mu.Lock()
	h.end()
	h.life, h.end = context.WithCancel(context.Background())
	h.mu.Unlock()
	h.turn <- struct{}{}
	defer func() { <-h.turn }()
	h.stop()
}

func (h *Host) stop() {
	if h.child != nil {
		h.child.stop()
		h.child = nil
	}
}

func (h *Host) unloadIfIdle() {
	select {
	case h.turn <- struct{}{}:
		h.stop()
		<-h.turn
		debug.FreeOSMemory()
	default:
	}
}

// Ask calls a method of the worker. It returns as soon as ctx ends, though a child that is starting goes on.
func Ask[T any](ctx context.Context, h *Host, method string, request worker.Request) (none T, err error) {
	select {
	case h.turn <- struct{}{}:
	case <-ctx.Done():
		return none, ctx.Err()
	}
	answer, done := new(T), make(chan error, 1)
	go func() {
		done <- h.serve(ctx, method, request, answer)
		if h.idle != nil {
			h.idle.Stop()
		}
		if h.Idle > 0 {
			h.idle = time.AfterFunc(h.Idle, h.unloadIfIdle)
		}
		<-h.turn
	}()
	select {
	case err = <-done:
		return *answer, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func (h *Host) serve(ctx context.Context, method string, request worker.Request, answer any) error {
	h.mu.Lock()
	life := h.life
	h.mu.Unlock()
	for restarted := false; ctx.Err() == nil; restarted = true {
		err := h.start(life)
		if err == nil {
			err = h.call(ctx, method, request, answer)
			if err == nil {
				return nil
			}
			refused := strings.HasPrefix(err.Error(), worker.Refusal)
			cancelled := ctx.Err() != nil && !errors.Is(err, errEnded)
			if refused || cancelled { // the child is still sound
				return err
			}
		}
		h.stop()
		switch device := h.Running(); {
		case life.Err() != nil:
			return life.Err()
		case device != worker.CPU && device != "" && h.Notify != nil:
			h.Notify(fmt.Sprintf("the model now runs on the processor, because %s failed: %v", device, explained(err)))
			h.Device = worker.CPU
		case restarted || !errors.Is(err, errEnded):
			return explained(err)
		}
	}
	return ctx.Err()
}

func (h *Host) call(ctx context.Context, method string, request worker.Request, answer any) error {
	h.requests++
	request.ID = h.requests
	client := h.child.client
	defer context.AfterFunc(ctx, func() { client.Go("Worker.Cancel", request.ID, new(bool), nil) })()
	return h.child.call(method, request, answer)
}
