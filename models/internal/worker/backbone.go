package worker

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sync"

	ort "github.com/yalue/onnxruntime_go"

	"darn/models/internal/llama"
	"darn/models/internal/safetensors"
)

// batchSize trades the fixed cost of a run against attention's, which grows with its square. It also
// bounds how long a cancelled request goes on.
const batchSize = 128

type backbone struct {
	llama.Config
	body, output *session
	// The embedding table is read from the checkpoint a row at a time, and never held in memory.
	weights *safetensors.File
	cache   cache
	past    []float32 // reused from run to run
}

func loadBackbone(setup Setup) (*backbone, error) {
	config, err := llama.ReadConfig(filepath.Join(setup.Folder, llama.ConfigFile))
	if err != nil {
		return nil, err
	}
	b := &backbone{Config: config, cache: cache{root: &node{token: setup.Start}}}
	if b.weights, err = safetensors.Open(filepath.Join(setup.Folder, llama.WeightsFile)); err != nil {
		return nil, err
	}
	load := func(name string, inputs, outputs []string) (*session, error) {
		return newSession(setup.Threads, func(options *ort.SessionOptions) (*session, error) {
			return ort.NewDynamicAdvancedSession(filepath.Join(setup.Graphs, name), inputs, outputs, options)
		})
	}
	var outputErr error
	var loading sync.WaitGroup // each graph's weights are packed by one thread
	loading.Go(func() { b.output, outputErr = load(llama.OutputFile, llama.OutputInputs, llama.OutputOutputs) })
	b.body, err = load(llama.BodyFile, config.BodyInputs(), llama.BodyOutputs)
	loading.Wait()
	return b, cmp.Or(err, outputErr)
}

// run takes a batch through the model. Each node's parent has been run, or is earlier in the batch.
func (b *backbone) run(batch []*node) error {
	var body, output call
	defer body.close()
	defer output.close()
	vectors, err := b.feedBody(&body, batch)
	if err != nil {
		return err
	}
	if err := body.run(b.body, len(llama.BodyOutputs)); err != nil {
		return err
	}
	states, final, present := result[float32](&body, 0), result[float32](&body, 1), result[float32](&body, 2)
	feed(&output, final, int64(len(batch)), int64(b.Width))
	if err := output.run(b.output, len(llama.OutputOutputs)); err != nil {
		return err
	}
	tokens, logProbs, peaks := result[int64](&output, 0), result[float32](&output, 1), result[float32](&output, 2)

	for i, n := range batch {
		// Each row is copied, so that one surviving node does not hold its whole batch in memory.
		row := func(all []float32) []float32 {
			size := len(all) / len(batch)
			return slices.Clone(all[i*size : (i+1)*size])
		}
		n.state, n.final, n.keysAndValues = row(states), row(final), row(present)
		n.next = make([]Choice, llama.Choices)
		for j := range n.next {
			n.next[j] = Choice{int32(tokens[i*llama.Choices+j]), logProbs[i*llama.Choices+j]}
		}
		n.logSum = peaks[i] - n.next[0].LogProb
		if n.parent != nil {
			n.step = n.parent.take(n.token, vectors[i*b.Width:(i+1)*b.Width])
		}
	}
	return nil
}

// feedBody lays out the body's inputs, and returns the first: the tokens' embeddings.
func (b *backbone) feedBody(c *call, batch []*node) ([]float32, error) {
	past, columns := ancestors(batch)
	rows, width := len(batch), len(past)+len(batch)
	vectors, positions := make([]float32, rows*b.Width), make([]int64, rows)
	mask := slices.Repeat([]float32{-1e9}, rows*width)
	for i, n := range batch {
		if n.position >= llama.MaxPositions {
			return nil, fmt.Errorf("the model reads at most %d tokens at once", llama.MaxPositions)
		}
		if err := b.weights.Read(llama.Embedding, int(n.token)*b.Width, vectors[i*b.Width:(i+1)*b.Width]); err != nil {
			return nil, err
		}
		positions[i] = int64(n.position)
		for seen := n; seen != nil; seen = seen.parent {
			mask[i*width+columns[seen]] = 0
		}
	}
	feed(c, vectors, int64(rows), int64(b.Width))
	feed(c, positions, 1, int64(rows))
	feed(c, mask, int64(rows), int64(width))

	size, planes := b.HeadWidth(), 2*b.Layers*b.KVHeads
	b.past = slices.Grow(b.past[:0], planes*len(past)*size)[:planes*len(past)*size]
	for i, n := range past {
		for plane := range planes {
			copy(b.past[(plane*len(past)+i)*size:], n.keysAndValues[plane*size:(plane+1)*size])
		}
	}
	each := b.KVHeads * len(past) * size
	for i := range 2 * b.Layers {
		feed(c, b.past[i*each:(i+1)*each], int64(b.KVHeads), int64(len(past)), int64(size))
	}
	return vectors, nil
}

// ancestors returns the cached nodes that a batch attends to, and each node's column in the mask.
func ancestors(batch []*node) (past []*node, columns map[*node]int) {
	columns = map[*node]int{}
	for _, n := range batch {
		first := len(past)
		for a := n.parent; a != nil && a.keysAndValues != nil; a = a.parent {
			if _, seen := columns[a]; seen {
				break
			}
			columns[a], past = 0, append(past, a)
		}
		slices.Reverse(past[first:])
	}
	for i, n := range slices.Concat(past, batch) {
		columns[n] = i
	}
	return past, columns
}

// take scores the token that follows n. One outside the likeliest few is scored from its embedding, which
// is also its row of the output layer.
func (n *node) take(token int32, embedding []float32) Step {
	step := Step{Best: n.next[0], LogProb: -n.logSum}
	for i, v := range embedding {
		step.LogProb += v * n.final[i]
	}
	step.LogProb = min(step.LogProb, n.next[len(n.next)-1].LogProb)
	for _, choice := range n.next {
		step.Entropy -= float32(math.Exp(float64(choice.LogProb))) * choice.LogProb
		if choice.Token == token {
			step.LogProb = choice.LogProb
		}
	}
	return step
}

func (b *backbone) states(branches [][]*node) Tensor {
	var values []float32
	for _, n := range slices.Concat(branches...) {
		values = append(values, n.state...)
	}
	return Tensor{"states", []int64{int64(len(values) / b.Width), int64(b.Width)}, values}
}
