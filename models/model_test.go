package models

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"darn/models/internal/host"
	"darn/models/internal/tokenizer"
	"darn/models/weights"
)

func TestMain(m *testing.M) {
	ServeIfChild()
	if err := Setup(context.Background(), func(string, int64, int64) {}); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T) *Model {
	m := must(Open(0))
	t.Cleanup(m.Close)
	return m
}

// golden reads what training/golden.py wrote.
func golden[T any](path ...string) (value T) {
	must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(path...))), &value))
	return value
}

func TestTokensEqualTheReference(t *testing.T) {
	for _, family := range []string{"", "qwen2", "llama3", "llama2"} {
		folder := filepath.Join("testdata", family)
		words := open(t).tokenizer
		if family != "" {
			words = must(tokenizer.Load(filepath.Join(folder, "tokenizer.json")))
		}
		for _, want := range golden[[]struct {
			Text string
			IDs  []int32
		}](folder, "tokens.json") {
			tokens := words.Encode(want.Text)
			if got := IDs(tokens); !slices.Equal(got, want.IDs) {
				t.Errorf("%s %q:\n got %v\nwant %v", family, want.Text, got, want.IDs)
			}
			for _, token := range tokens {
				text := want.Text[token.Start:token.End]
				if text != words.Piece(token.ID) && !strings.Contains(want.Text, "\x04") {
					t.Errorf("%s: token %q has the offsets of %q", family, words.Piece(token.ID), text)
				}
			}
		}
	}
}

func TestInvalidUTF8AndLongWordsAreEncodedWhole(t *testing.T) {
	m := open(t)
	for _, text := range []string{"caf\xe9 \xe2\x82 x", strings.Repeat("ab", 200_000)} {
		var decoded strings.Builder
		for _, token := range m.Encode(text) {
			decoded.WriteString(m.Piece(token.ID))
		}
		if decoded.String() != text {
			t.Errorf("%.20q came back as %.20q", text, decoded.String())
		}
	}
}

func TestLogProbabilitiesFollowTheReference(t *testing.T) {
	m, want := open(t), 0.0
	steps := must(m.Read(t.Context(), Tree{Branches: [][]int32{IDs(m.Encode(probe))}}))[0].Steps
	for _, logProb := range probeLogProbs() {
		want += logProb
	}
	drift, loss := m.host.Probe.Drift(steps), LogProb(steps)/want
	t.Logf("a token's log-probability is off by %.3f on average, and the loss is %.3f times float32's", drift, loss)
	if drift > host.MaxDrift || drift == 0 || loss > 1.03 {
		t.Fail()
	}
}

func TestABranchScoresTheSameInATreeAsAlone(t *testing.T) {
	m := open(t)
	prefix := IDs(m.Encode("int main() {\n    int i, n = 5;\n    for (i = 0;"))
	branches := [][]int32{
		IDs(m.Encode(" i < n; i++)")),
		IDs(m.Encode(" i <= n; i--)")),
		IDs(m.Encode(" zebra crossing")),
	}
	together := must(m.Read(t.Context(), Tree{Prefix: prefix, Branches: branches}))
	for i, branch := range branches {
		m.Close() // forgets the cache
		whole := Tree{Branches: [][]int32{slices.Concat(prefix, branch)}}
		alone := must(m.Read(t.Context(), whole))[0].Steps[len(prefix):]
		for j, step := range together[i].Steps {
			// Sums in another order can tip a rounding to eight bits, so the two are close and not equal.
			if math.Abs(float64(step.LogProb-alone[j].LogProb)) > 0.1+0.08*math.Abs(float64(step.LogProb)) {
				t.Errorf("branch %d, token %d: %v in the tree, %v alone", i, j, step.LogProb, alone[j].LogProb)
			}
		}
	}
}

func TestTheModelOutlivesACancellation(t *testing.T) {
	m := open(t)
	short := Tree{Branches: [][]int32{IDs(m.Encode("#include <stdio"))}}
	works := func() {
		t.Helper()
		if next := m.Piece(must(m.Read(t.Context(), short))[0].Next[0].Token); next != "." {
			t.Errorf("expected %q next", next)
		}
	}
	works()
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	long := Tree{Branches: [][]int32{IDs(m.Encode(strings.Repeat(probe, 10)))}}
	if _, err := m.Read(ctx, long); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a cancelled request gave %v", err)
	}
	works()
}

func TestAHeadFittedToOtherInputsIsRefused(t *testing.T) {
	head := Head{Name: "llmao", Graph: weights.LLMAO, Fit: Fit(999)}
	if _, err := open(t).Score(t.Context(), head, Tree{}, nil); err == nil || !strings.Contains(err.Error(), "refit") {
		t.Errorf("got %v", err)
	}
}
