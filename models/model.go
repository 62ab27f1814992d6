package models

import (
	"context"
	"errors"
	"fmt"
	"net/rpc"
	"path/filepath"

	"darn/models/internal/llama"
	"darn/models/internal/tokenizer"
	"darn/models/internal/worker"
)

// The values that cross to the child process and back.
type (
	// Token is an id and the bytes of the text that it stands for.
	Token = tokenizer.Token
	// Tree is several token sequences that share a prefix.
	Tree = worker.Tree
	// Reading is how the model took each token of a branch, and what it expects next.
	Reading = worker.Reading
	// Step is how the model took one token.
	Step = worker.Step
	// Head is a small trained graph over the backbone's states.
	Head = worker.Head
	// Tensor is a named input of a head.
	Tensor = worker.Tensor
)

// ErrNotInstalled says that Setup has yet to succeed.
var ErrNotInstalled = errors.New("the model is not set up; run 'darn setup'")

// Model is the backbone. It is safe for concurrent use, and serves one request at a time. Its child
// process starts on first need, and again after a crash.
type Model struct {
	tokenizer *tokenizer.Tokenizer
	setup     worker.Setup

	turn     chan struct{} // holding its one slot guards what follows
	child    *child
	requests uint64
}

// Open readies the installed model to run on that many threads, or on every core if it is zero.
func Open(threads int) (*Model, error) {
	status, err := Installed()
	if err != nil {
		return nil, err
	}
	if !status.Ready() {
		return nil, ErrNotInstalled
	}
	c, err := openCache()
	if err != nil {
		return nil, err
	}
	return c.open(threads)
}

func (c cache) open(threads int) (*Model, error) {
	t, err := tokenizer.Load(filepath.Join(c.checkpoint(), llama.TokenizerFile))
	if err != nil {
		return nil, damaged(err)
	}
	library, _ := c.library()
	setup := worker.Setup{Runtime: library, Folder: c.checkpoint(), Graphs: c.graphs(), Start: backbone.start, Threads: threads}
	return &Model{tokenizer: t, setup: setup, turn: make(chan struct{}, 1)}, nil
}

func damaged(err error) error {
	return fmt.Errorf("cannot load the model: %w; run 'darn setup' to repair it", err)
}

// Close ends the child process. A later request starts another.
func (m *Model) Close() {
	m.turn <- struct{}{}
	defer func() { <-m.turn }()
	m.stop()
}

func (m *Model) stop() {
	if m.child != nil {
		m.child.stop()
		m.child = nil
	}
}

// Encode splits text into tokens.
func (m *Model) Encode(text string) []Token { return m.tokenizer.Encode(text) }

// Piece returns the bytes that a token stands for. A special token has none.
func (m *Model) Piece(id int32) string { return m.tokenizer.Piece(id) }

// IDs returns the tokens' ids.
func IDs(tokens []Token) []int32 {
	ids := make([]int32, len(tokens))
	for i, t := range tokens {
		ids[i] = t.ID
	}
	return ids
}

// Read scores each branch of a tree. Tokens that a recent request shared cost nothing, and a token
// costs far less in a large request than in a small one.
func (m *Model) Read(ctx context.Context, tree Tree) ([]Reading, error) {
	return ask[[]Reading](ctx, m, "Worker.Read", worker.Request{Tree: tree})
}

// Score runs a head on the states of the branches' tokens and on features.
func (m *Model) Score(ctx context.Context, head Head, tree Tree, features []Tensor) ([]float32, error) {
	return ask[[]float32](ctx, m, "Worker.Score", worker.Request{Tree: tree, Head: head, Features: features})
}

// States returns what Score would give a head, so that one can be trained.
func (m *Model) States(ctx context.Context, tree Tree) (Tensor, error) {
	return ask[Tensor](ctx, m, "Worker.States", worker.Request{Tree: tree})
}

func ask[T any](ctx context.Context, m *Model, method string, request worker.Request) (T, error) {
	var none T
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	if m.child == nil {
		child, err := startChild(m.setup)
		if err != nil {
			return none, damaged(err)
		}
		m.child = child
	}
	if err := ctx.Err(); err != nil {
		return none, err
	}
	m.requests++
	request.ID = m.requests
	answer := new(T)
	select {
	case call := <-m.child.Go(method, request, answer, nil).Done:
		if refusal := rpc.ServerError(""); call.Error != nil && !errors.As(call.Error, &refusal) {
			m.stop()
			return none, fmt.Errorf("the model's process ended unexpectedly: %w", call.Error)
		}
		return *answer, call.Error
	case <-ctx.Done():
		m.child.Go("Worker.Cancel", request.ID, new(bool), nil)
		return none, ctx.Err()
	}
}

// LogProb returns the log-probability of a run of tokens.
func LogProb(steps []Step) float64 {
	sum := 0.0
	for _, step := range steps {
		sum += float64(step.LogProb)
	}
	return sum
}
