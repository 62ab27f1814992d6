package models

import (
	"context"
	"errors"

	"darn/models/internal/host"
	"darn/models/internal/tokenizer"
	"darn/models/internal/worker"
)

// The values that cross to the child process and back.
type (
	// Token is an id and the bytes of the text that it stands for.
	Token = tokenizer.Token
	// Tree is several token sequences that share a prefix.
	Tree = worker.Tree
	// Reading holds the model's score for each token of a branch, and the tokens that it expects next.
	Reading = worker.Reading
	// Step is the model's score for one token.
	Step = worker.Step
	// Head is a small trained graph over the backbone's states.
	Head = worker.Head
	// Tensor is a named input of a head.
	Tensor = worker.Tensor
)

// ErrNotInstalled says that Setup has yet to succeed.
var ErrNotInstalled = errors.New("the model is not set up; run 'darn setup'")

// ServeIfChild must come first in the main function (or TestMain) of a program that opens a Model.
// The model runs in a copy of that program, so that a crash of the runtime is survived. In that copy this
// serves the parent and exits; anywhere else it returns at once.
func ServeIfChild() { host.ServeIfChild() }

// Model is the backbone. It is safe for concurrent use, and serves one request at a time. Its child
// process starts on first need, and again after a crash or a spell of idleness.
type Model struct {
	tokenizer *tokenizer.Tokenizer
	host      *host.Host
	writer    *Model
}

// Close ends the child process. A later request starts another.
func (m *Model) Close() {
	m.host.Close()
	if m.writer != nil {
		m.writer.Close()
	}
}

// Device names what the model runs on, and is empty until it has started.
func (m *Model) Device() string { return m.host.Running() }

// Speed is in tokens a second.
type Speed = host.Speed

// Measure times the model, which takes a second or two.
func (m *Model) Measure(ctx context.Context) (Speed, error) { return m.host.Measure(ctx) }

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
	return host.Ask[[]Reading](ctx, m.host, "Read", worker.Request{Tree: tree})
}

// Score runs a head on the states of the branches' tokens and on features.
func (m *Model) Score(ctx context.Context, head Head, tree Tree, features []Tensor) ([]float32, error) {
	return host.Ask[[]float32](ctx, m.host, "Score", worker.Request{Tree: tree, Head: head, Features: features})
}

// States returns what Score would give a head, so that one can be trained.
func (m *Model) States(ctx context.Context, tree Tree) (Tensor, error) {
	return host.Ask[Tensor](ctx, m.host, "States", worker.Request{Tree: tree})
}

// LogProb returns the log-probability of a run of tokens.
func LogProb(steps []Step) float64 {
	sum := 0.0
	for _, step := range steps {
		sum += float64(step.LogProb)
	}
	return sum
}
