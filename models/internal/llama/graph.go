package llama

import (
	"fmt"
	"math"

	"darn/models/internal/onnx"
	"darn/models/internal/safetensors"
)

type builder struct {
	onnx.Graph
	Config
	weights *safetensors.File
	recipe  Recipe
	err     error // the first failure to read the checkpoint
}

// Body returns the graph of the Transformer's layers. Its "states" are those after stateLayer layers.
func Body(c Config, weights *safetensors.File, recipe Recipe, stateLayer int) ([]byte, error) {
	b := &builder{Config: c, weights: weights, recipe: recipe}
	names := c.BodyInputs()
	x := b.Input(names[0], onnx.Float32, -1, c.Width)
	positions := b.Input(names[1], onnx.Int64, 1, -1)
	mask := b.Input(names[2], onnx.Float32, -1, -1)
	// Query heads that share a key head are stacked along the rows, so keys are never repeated.
	mask = b.Op("Tile", nil, mask, b.Ints(c.Heads/c.KVHeads, 1))
	cos, sin := b.rotations()

	var present []string
	for layer := range c.Layers {
		prefix := fmt.Sprintf("model.layers.%d.", layer)
		q, k, v := b.project(prefix, x, positions, cos, sin)
		present = append(present, k, v)
		withPast := func(i int, fresh string) string {
			past := b.Input(names[3+2*layer+i], onnx.Float32, c.KVHeads, -1, c.HeadWidth())
			return b.Op("Concat", onnx.Attributes{"axis": 1}, past, fresh)
		}
		x = b.Op("Add", nil, x, b.attend(prefix, q, withPast(0, k), withPast(1, v), mask))
		x = b.Op("Add", nil, x, b.feedForward(prefix, x))
		if layer+1 == stateLayer {
			b.Output(BodyOutputs[0], onnx.Float32, x)
		}
	}
	b.Output(BodyOutputs[1], onnx.Float32, b.norm("model.norm", x))
	b.Output(BodyOutputs[2], onnx.Float32, b.swap(b.Op("Concat", onnx.Attributes{"axis": 0}, present...)))
	return b.Model(), b.err
}

// Output returns the graph of the output layer.
func Output(c Config, weights *safetensors.File, recipe Recipe) ([]byte, error) {
	b := &builder{Config: c, weights: weights, recipe: recipe}
	final := b.Input(OutputInputs[0], onnx.Float32, -1, c.Width)
	logits := b.linear(final, b.read(Embedding, c.Vocabulary*c.Width), c.Width)
	top := b.Ops(2, "TopK", nil, b.Op("LogSoftmax", nil, logits), b.Ints(Choices))
	b.Output(OutputOutputs[0], onnx.Int64, top[1])
	b.Output(OutputOutputs[1], onnx.Float32, top[0])
	b.Output(OutputOutputs[2], onnx.Float32, b.Op("ReduceMax", onnx.Attributes{"axes": []int{1}}, logits))
	return b.Model(), b.err
}

// project returns the queries, keys and values, each [heads, T, HeadWidth].
func (b *builder) project(prefix, x, positions, cos, sin string) (q, k, v string) {
	size, turned := b.HeadWidth(), b.Heads+b.KVHeads
	weights := b.read(prefix+"self_attn.q_proj.weight", b.Width*b.Width)
	for _, name := range []string{"k_proj", "v_proj"} {
		weights = append(weights, b.read(prefix+"self_attn."+name+".weight", b.KVHeads*size*b.Width)...)
	}
	parts := b.split(1, b.linear(b.norm(prefix+"input_layernorm", x), weights, b.Width), turned*size, b.KVHeads*size)
	rotated := b.Op(onnx.Contrib+"RotaryEmbedding", nil, b.reshape(parts[0], 1, -1, turned*size), positions, cos, sin)
	qk := b.split(0, b.swap(b.reshape(rotated, -1, turned, size)), b.Heads, b.KVHeads)
	return qk[0], qk[1], b.swap(b.reshape(parts[1], -1, b.KVHeads, size))
}

func (b *builder) attend(prefix, q, k, v, mask string) string {
	size := b.HeadWidth()
	scaled := onnx.Attributes{"transB": 1, "alpha": float32(1 / math.Sqrt(float64(size)))}
	scores := b.Op(onnx.Contrib+"FusedMatMul", scaled, b.reshape(q, b.KVHeads, -1, size), k)
	mixed := b.Op("MatMul", nil, b.Op("Softmax", nil, b.Op("Add", nil, scores, mask)), v)
	rows := b.reshape(b.swap(b.reshape(mixed, b.Heads, -1, size)), -1, b.Width)
	return b.linear(rows, b.read(prefix+"self_attn.o_proj.weight", b.Width*b.Width), b.Width)
}

func (b *builder) feedForward(prefix, x string) string {
	size := b.Inner * b.Width
	weights := append(b.read(prefix+"mlp.gate_proj.weight", size), b.read(prefix+"mlp.up_proj.weight", size)...)
	parts := b.split(1, b.linear(b.norm(prefix+"post_attention_layernorm", x), weights, b.Width), b.Inner, b.Inner)
	silu := b.Op(onnx.Contrib+"QuickGelu", onnx.Attributes{"alpha": float32(1)}, parts[0])
	return b.linear(b.Op("Mul", nil, silu, parts[1]), b.read(prefix+"mlp.down_proj.weight", size), b.Inner)
}

func (b *builder) norm(name, x string) string {
	scale := onnx.Constant(&b.Graph, b.read(name+".weight", b.Width), b.Width)
	return b.Op("SimplifiedLayerNormalization", onnx.Attributes{"epsilon": b.Epsilon, "axis": -1}, x, scale)
}

func (b *builder) rotations() (cos, sin string) {
	half := b.HeadWidth() / 2
	cosines, sines := make([]float32, MaxPositions*half), make([]float32, MaxPositions*half)
	for i := range cosines {
		s, c := math.Sincos(float64(i/half) * math.Pow(b.RopeTheta, -float64(i%half)/float64(half)))
		cosines[i], sines[i] = float32(c), float32(s)
	}
	return onnx.Constant(&b.Graph, cosines, MaxPositions, half), onnx.Constant(&b.Graph, sines, MaxPositions, half)
}

func (b *builder) read(name string, size int) []float32 {
	values := make([]float32, size)
	if b.err == nil {
		b.err = b.weights.Read(name, 0, values)
	}
	return values
}

func (b *builder) split(axis int, x string, sizes ...int) []string {
	return b.Ops(len(sizes), "Split", onnx.Attributes{"axis": axis}, x, b.Ints(sizes...))
}

func (b *builder) reshape(x string, dims ...int) string {
	return b.Op("Reshape", nil, x, b.Ints(dims...))
}

// swap exchanges the first two of three dimensions.
func (b *builder) swap(x string) string {
	return b.Op("Transpose", onnx.Attributes{"perm": []int{1, 0, 2}}, x)
}
