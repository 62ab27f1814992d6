// Package lsp is the language server: documents, scheduling, diagnostics, hovers and code actions.
// It is the only part of darn that knows the protocol, and it knows nothing of how a fix is found.
package lsp

import (
	"context"
	"errors"
	"io"
	"log"
	"runtime/debug"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"darn/engines"
	"darn/engines/settings"
	"darn/lsp/internal/wire"
)

// ErrNoShutdown says that the client left without asking the server to shut down.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

// compilesAtOnce bounds the documents being compiled, when an editor opens many.
const compilesAtOnce = 2

type server struct {
	protocol.UnimplementedServer
	version string
	client  protocol.Client
	engine  engines.Engine
	life    context.Context // ends with the session
	exit    context.CancelFunc
	workers sync.WaitGroup

	compiling chan struct{} // a slot for each compile
	patching  chan struct{} // one slot, so that a search has the model to itself for its budget

	can capabilities // set by Initialize, before any other goroutine reads it

	// mu guards what follows. It is held while publishing, so diagnostics go out in the order of the edits.
	mu        sync.Mutex
	stage     stage
	options   options
	inference settings.Inference // of the program compiled last, whose project may name a model
	documents map[uri.URI]*snapshot
	serial    int             // of the last snapshot or progress token
	said      map[string]bool // messages and questions, each of which is shown once
	running   map[string]context.CancelFunc
}

// Serve talks to one client until it exits, its process dies or ctx ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	conn := wire.NewConn(in, out)
	s := &server{
		version: version, client: protocol.ClientDispatcher(conn), options: defaultOptions,
		compiling: make(chan struct{}, compilesAtOnce), patching: make(chan struct{}, 1),
		documents: map[uri.URI]*snapshot{}, said: map[string]bool{}, running: map[string]context.CancelFunc{},
	}
	s.engine.Notify = func(message string) { s.complain(errors.New(message)) }
	s.life, s.exit = context.WithCancel(ctx)
	conn.Go(s.life, wire.Guard(s.gate(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))))
	var err error
	select {
	case <-conn.Done():
		err = conn.Err()
	case <-s.life.Done():
	}
	s.exit()
	s.workers.Wait() // so that no compiler or scratch folder is left behind
	s.engine.Close()

	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil && s.stage != shutDown {
		return ErrNoShutdown
	}
	return err
}

// spawn runs work in the background. A panic in it costs only that work.
func (s *server) spawn(work func()) {
	if s.life.Err() != nil {
		return
	}
	s.workers.Go(func() {
		defer func() {
			if p := recover(); p != nil {
				log.Printf("darn: panic: %v\n%s", p, debug.Stack())
			}
		}()
		work()
	})
}

// occupy waits for a slot, and returns the function that frees it.
func occupy(ctx context.Context, slots chan struct{}) (func(), error) {
	select {
	case slots <- struct{}{}:
		return func() { <-slots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
