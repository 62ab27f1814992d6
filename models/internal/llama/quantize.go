package llama

import (
	"math"
	"math/bits"

	"darn/models/internal/onnx"
)

// Recipe says how a graph stores its eight-bit weights. The recipes describe the same arithmetic, so the
// heads see the same states on every processor.
type Recipe string

const (
	// Signed is the form that VNNI and Arm's dot products take. With AVX2 alone its sums saturate.
	Signed Recipe = "signed"
	// Unsigned is right everywhere.
	Unsigned Recipe = "unsigned"
)

// Recipes lists the recipes, fastest first.
var Recipes = []Recipe{Signed, Unsigned}

// spread is how many channels are mixed before rounding. It must divide every width of the model.
const spread = 64

// linear multiplies x [T, in] by weights, which hold one output's row after another, and are consumed.
//
// The usual dynamic quantisation has one scale for the whole batch, which ruins this model and makes a
// token's score depend on its neighbours. Here each row has its own. A few channels are far larger than
// the rest, so both sides are first turned by one Hadamard rotation: the product is unchanged, and the
// outliers are shared out.
func (b *builder) linear(x string, weights []float32, in int) string {
	g, out := &b.Graph, len(weights)/in
	x = b.reshape(b.Op("MatMul", nil, b.reshape(x, -1, spread), onnx.Constant(g, hadamard(), spread, spread)), -1, in)
	rotate(weights)

	peak := b.Op("ReduceMax", onnx.Attributes{"axes": []int{1}}, b.Op("Abs", nil, x))
	step, zero := onnx.Constant(g, []float32{1.0 / 127}), onnx.Constant(g, []uint8{128})
	rounded := b.Op("QuantizeLinear", nil, b.Op("Div", nil, x, peak), step, zero)

	var product []string
	if b.recipe == Signed {
		levels, scales := quantize[int8](weights, in, 0)
		product = []string{rounded, onnx.Constant(g, levels, in, out), step, onnx.Constant(g, scales, out), zero}
	} else {
		levels, scales := quantize[uint8](weights, in, 128)
		product = []string{rounded, onnx.Constant(g, levels, in, out), step, onnx.Constant(g, scales, out), zero, zero}
	}
	return b.Op("Mul", nil, b.Op(onnx.Contrib+"MatMulIntegerToFloat", nil, product...), peak)
}

func hadamard() []float32 {
	matrix := make([]float32, spread*spread)
	for i := range matrix {
		sign := 1 - 2*(bits.OnesCount(uint(i/spread&(i%spread)))%2)
		matrix[i] = float32(float64(sign) / math.Sqrt(spread))
	}
	return matrix
}

// rotate multiplies each run of values by the Hadamard matrix, in place.
func rotate(values []float32) {
	for stride := 1; stride < spread; stride *= 2 {
		for i := range values {
			if i&stride == 0 {
				a, b := values[i]/math.Sqrt2, values[i+stride]/math.Sqrt2
				values[i], values[i+stride] = a+b, a-b
			}
		}
	}
}

// quantize rounds weights [out, in] to bytes [in, out], with a scale for each output.
func quantize[T int8 | uint8](weights []float32, in, zero int) (levels []T, scales []float32) {
	out := len(weights) / in
	levels, scales = make([]T, len(weights)), make([]float32, out)
	for i := range out {
		row, peak := weights[i*in:(i+1)*in], float32(1e-12)
		for _, v := range row {
			peak = max(peak, v, -v)
		}
		scales[i] = peak / 127
		for j, v := range row {
			levels[j*out+i] = T(zero + int(math.Round(float64(v/scales[i]))))
		}
	}
	return levels, scales
}
