package llama

import (
	"math"
	"math/rand/v2"
	"slices"
)

// rotation is an orthogonal map that mixes channels evenly: by Hadamard's matrix within each block and, if it is
// wider than a block, by Hartley's across blocks.
type rotation struct {
	block  int
	signs  []float32   // flip channels first, so that no pattern of the model's lines up with the matrices
	across [][]float32 // nil for one block
}

// hadamard mixes runs of 64 channels, or of as many as divide the width.
func hadamard(width int) rotation {
	block := min(width&-width, 64)
	return rotation{block: block, signs: slices.Repeat([]float32{1}, block)}
}

// fullRotation mixes all the channels of a width with each other.
func fullRotation(width int) rotation {
	r := hadamard(width)
	random := rand.NewPCG(1, 2)
	r.signs = make([]float32, width)
	for i := range r.signs {
		r.signs[i] = float32(random.Uint64()>>63)*2 - 1
	}
	n := width / r.block
	r.across = make([][]float32, n)
	for i := range n * n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i/n*(i%n)) / float64(n))
		r.across[i/n] = append(r.across[i/n], float32((sin+cos)/math.Sqrt(float64(n))))
	}
	return r
}

// apply rotates each run of values, in place.
func (r rotation) apply(values []float32) {
	scale := float32(1 / math.Sqrt(float64(r.block)))
	mixed := make([]float32, len(r.signs))
	for row := range slices.Chunk(values, len(r.signs)) {
		for i, sign := range r.signs {
			row[i] *= sign * scale
		}
		for stride := 1; stride < r.block; stride *= 2 {
			for first := 0; first < len(row); first += 2 * stride {
				for i := first; i < first+stride; i++ {
					row[i], row[i+stride] = row[i]+row[i+stride], row[i]-row[i+stride]
				}
			}
		}
		if r.across == nil {
			continue
		}
		clear(mixed)
		for i, weights := range r.across {
			into := mixed[i*r.block:][:r.block]
			for j, weight := range weights {
				for k, v := range row[j*r.block:][:len(into)] {
					into[k] += weight * v
				}
			}
		}
		copy(row, mixed)
	}
}

// matrix returns the rotation as a matrix to multiply a row by.
func (r rotation) matrix() []float32 {
	n := len(r.signs)
	values := make([]float32, n*n)
	for i := range n {
		values[i*n+i] = 1
	}
	r.apply(values)
	return values
}
