package worker

import (
	"context"
	"io"
	"net/rpc"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Serve answers requests until the connection closes.
func Serve(conn io.ReadWriteCloser) error {
	debug.SetGCPercent(25) // the heap is mostly cache, which is cheap to scan and costly to double
	server := rpc.NewServer()
	if err := server.Register(&Worker{}); err != nil {
		return err
	}
	server.ServeConn(conn)
	return nil
}

// Worker's methods are the protocol. Load comes first.
type Worker struct {
	cancelled atomic.Uint64

	mu       sync.Mutex // held for a whole request
	backbone *backbone
	heads    map[string]*session
}

// Load starts the runtime and loads the backbone.
func (w *Worker) Load(setup Setup, _ *bool) (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := startRuntime(setup.Runtime); err != nil {
		return err
	}
	w.heads = map[string]*session{}
	w.backbone, err = loadBackbone(setup)
	return err
}

// Cancel ends the requests up to id, each after the batch that it is running.
func (w *Worker) Cancel(id uint64, _ *bool) error {
	w.cancelled.Store(id)
	return nil
}

// Read scores each branch.
func (w *Worker) Read(request Request, readings *[]Reading) error {
	return w.with(request, func(prefix *node, branches [][]*node) error {
		for _, branch := range branches {
			reading, last := Reading{Steps: make([]Step, len(branch))}, prefix
			for i, n := range branch {
				reading.Steps[i], last = n.step, n
			}
			reading.Next = last.next
			*readings = append(*readings, reading)
		}
		return nil
	})
}

// States returns what a head would be given, so that one can be trained.
func (w *Worker) States(request Request, states *Tensor) error {
	return w.with(request, func(_ *node, branches [][]*node) error {
		*states = w.backbone.states(branches)
		return nil
	})
}

// Score runs a head.
func (w *Worker) Score(request Request, scores *[]float32) error {
	return w.with(request, func(_ *node, branches [][]*node) (err error) {
		inputs := append([]Tensor{w.backbone.states(branches)}, request.Features...)
		head := w.heads[request.Head.Name]
		if head == nil {
			if head, err = loadHead(request.Head, inputs); err != nil {
				return err
			}
			w.heads[request.Head.Name] = head
		}
		*scores, err = runHead(head, inputs)
		return err
	})
}

// with calls use once every token of the request has been through the backbone.
func (w *Worker) with(request Request, use func(prefix *node, branches [][]*node) error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	cache := &w.backbone.cache
	defer cache.trim()
	prefix, branches, pending := cache.insert(request.Tree)
	for len(pending) > 0 {
		if w.cancelled.Load() >= request.ID {
			return context.Canceled
		}
		batch := pending[:min(len(pending), batchSize)]
		if err := w.backbone.run(batch); err != nil {
			return err
		}
		pending = pending[len(batch):]
	}
	return use(prefix, branches)
}
