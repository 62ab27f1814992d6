package llama

import (
	"math"
	"slices"

	"darn/models/internal/onnx"
)

// A few channels of this family's activations are far larger than the rest, and would leave the rest no bits. So the
// Integer recipe turns each product's input by a rotation, and its weights by the same: the product is unchanged, and
// the outliers are shared out. The residual stream stays turned from end to end, and the values are turned by their own
// weights, so that only one rotation in each layer costs any time. With another recipe these steps do nothing.

// enter turns the embeddings, and leave turns the stream back.
func (b *builder) enter(x string) string {
	if b.recipe != Integer {
		return x
	}
	return b.Op("MatMul", nil, x, onnx.Constant(&b.Graph, b.turn.matrix(), b.Width, b.Width))
}

func (b *builder) leave(x string) string {
	if b.recipe != Integer {
		return x
	}
	return b.Op("MatMul", nil, x, onnx.Constant(&b.Graph, transpose(b.turn.matrix(), b.Width), b.Width, b.Width))
}

// fromStream normalises the stream and multiplies it by each matrix.
func (b *builder) fromStream(x, norm string, matrices ...matrix) (products []string) {
	gain := b.read(norm + ".weight")
	if b.recipe != Integer {
		x = b.norm(x, gain)
		for _, m := range matrices {
			products = append(products, b.linear(x, m))
		}
		return products
	}
	// Turned and normalised, a row is nearly Gaussian, so its range is known beforehand.
	const deviations = 4
	times := b.integers(b.norm(x, slices.Repeat([]float32{1}, b.Width)), deviations)
	for _, m := range matrices {
		for i := range m.values {
			m.values[i] *= gain[i%m.in]
		}
		b.turn.apply(m.values)
		products = append(products, b.biased(times(m), m))
	}
	return products
}

// toStream multiplies by a matrix whose product is added to the stream.
func (b *builder) toStream(x string, m matrix) string {
	if b.recipe == Integer {
		m.turnOutputs(b.turn)
	}
	return b.linear(x, m)
}

// turnBetween turns what one matrix gives and another takes, within each attention head.
func (b *builder) turnBetween(gives, takes *matrix) {
	if b.recipe == Integer {
		gives.turnOutputs(hadamard(b.HeadWidth))
		hadamard(b.HeadWidth).apply(takes.values)
	}
}

// spread turns x as it runs, and a matrix to suit.
func (b *builder) spread(x string, m *matrix) string {
	if b.recipe != Integer {
		return x
	}
	r := hadamard(m.in)
	r.apply(m.values)
	return b.reshape(b.Op("MatMul", nil, b.reshape(x, -1, r.block), onnx.Constant(&b.Graph, r.matrix(), r.block, r.block)), -1, m.in)
}

func (m *matrix) turnOutputs(r rotation) {
	columns := transpose(m.values, m.in)
	r.apply(columns)
	r.apply(m.bias)
	m.values = transpose(columns, m.out())
}

// byPeak gives each row a scale of its own. The usual dynamic quantisation has one for the whole batch, which ruins
// this model and makes a token's score depend on its neighbours.
func (b *builder) byPeak(x string, m matrix) string {
	peak := b.rowMax(b.Op("Abs", nil, x))
	return b.Op("Mul", nil, b.integers(b.Op("Div", nil, x, peak), 1)(m), peak)
}

// integers rounds an x that lies within ±reach, and returns what multiplies it by a matrix.
func (b *builder) integers(x string, reach float32) (times func(matrix) string) {
	g := &b.Graph
	step, zero := onnx.Constant(g, []float32{reach / 127}), onnx.Constant(g, []uint8{128})
	x = b.Op("QuantizeLinear", nil, x, step, zero)
	return func(m matrix) string {
		levels, scales := m.rounded()
		return b.Op(onnx.Contrib+"MatMulIntegerToFloat", nil, x, onnx.Constant(g, transpose(levels, m.in), m.in, m.out()), step, onnx.Constant(g, scales, m.out()), zero)
	}
}

// rounded gives signed bytes, and a scale for each output. Without VNNI, x86 adds the products of two neighbouring
// weights in sixteen bits, so the scale keeps each pair's sum to a byte too. That costs less than half a bit.
func (m matrix) rounded() (levels []int8, scales []float32) {
	levels = make([]int8, 0, len(m.values))
	for row := range slices.Chunk(m.values, m.in) {
		peak := float32(1e-12)
		for i := 0; i < len(row); i += 2 {
			a, b := row[i], row[i+1]
			peak = max(peak, max(a, 0)+max(b, 0), max(-a, 0)+max(-b, 0))
		}
		for _, v := range row {
			levels = append(levels, int8(math.Round(float64(v/peak*127))))
		}
		scales = append(scales, peak/127)
	}
	return levels, scales
}
