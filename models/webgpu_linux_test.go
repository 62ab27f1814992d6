package models

import (
	"math"
	"slices"
	"strings"
	"testing"

	"darn/models/weights"
)

func filled(name string, rows, columns int, value func(i int) float32) Tensor {
	values := make([]float32, rows*columns)
	for i := range values {
		values[i] = value(i)
	}
	return Tensor{Name: name, Shape: []int64{int64(rows), int64(columns)}, Values: values}
}

// wholePath returns the backbone's log-probabilities for a small tree, and then both heads' scores for it.
func wholePath(t *testing.T, m *Model) (logProbs, lines, patches []float32) {
	tree := Tree{
		Prefix:   IDs(m.Encode("int i, n = 10;\nfor (i = 0;")),
		Branches: [][]int32{IDs(m.Encode(" i < n; i++)")), IDs(m.Encode(" i <= n; i++)"))},
	}
	for _, reading := range must(m.Read(t.Context(), tree)) {
		for _, step := range reading.Steps {
			logProbs = append(logProbs, step.LogProb)
		}
	}
	n := len(logProbs)
	wave := func(i int) float32 { return float32(i%5) / 5 }
	llmao := Head{Name: "llmao", Graph: weights.LLMAO, Fit: Fit(1) + "-facts1"}
	lines = must(m.Score(t.Context(), llmao, tree, []Tensor{
		filled("tokens", n, 9, wave), filled("lines", 2, 31, wave), filled("facts", 2, 30, wave),
		filled("members", 2, n, func(i int) float32 { return float32(1 - (i/n+i%n*2/n)%2) }),
	}))
	row := func(i int) float32 { return float32(i % n) }
	patches = must(m.Score(t.Context(), Head{Name: "appt", Graph: weights.APPT, Fit: Fit(2)}, tree, []Tensor{
		filled("before", 2, 24, row),
		filled("after", 2, 24, func(i int) float32 { return row(i + 5) }),
		filled("measures", 2, 43, wave),
	}))
	return logProbs, lines, patches
}

func TestWebGPURunsTheBackboneAndBothHeadsAsTheProcessorDoes(t *testing.T) {
	t.Setenv("VK_ICD_FILENAMES", "/usr/lib/chromium/vk_swiftshader_icd.json")
	cpu, gpu := must(Options{Device: "cpu"}.Open(nil)), must(Options{Device: "webgpu"}.Open(nil))
	defer cpu.Close()
	defer gpu.Close()
	gpu.host.Setup.Profile = t.TempDir()
	agree := func(name string, got, want []float32) {
		off := 0.0
		for i := range want {
			off += math.Abs(float64(got[i]-want[i])) / float64(len(want))
		}
		if t.Logf("%s: off by %.3f on average", name, off); !(off < 0.08) || slices.Max(want) == slices.Min(want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	wantLogProbs, wantLines, wantPatches := wholePath(t, cpu)
	logProbs, lines, patches := wholePath(t, gpu)
	agree("backbone", logProbs, wantLogProbs)
	agree("llmao", lines[:2], wantLines[:2])
	agree("appt", patches, wantPatches)

	products := map[string]int{}
	for _, op := range must(gpu.host.Profile(t.Context())) {
		product := strings.Contains(op.Name, "MatMul") || strings.Contains(op.Name, "Gemm") || op.Name == "LSTM"
		if product {
			products[op.Graph]++
		}
		// The heads work out shapes on the processor. A copy in the body could only be of the cache or the activations.
		copiesInBody := op.Graph == "body.onnx" && (op.Provider != "WebGpu" || op.Name == "MemcpyToHost")
		if product && op.Provider != "WebGpu" || copiesInBody {
			t.Errorf("%s ran %s on %s", op.Graph, op.Name, op.Provider)
		}
	}
	if len(products) != 4 {
		t.Errorf("the profile has products for %v", products)
	}
}
