package macer

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
)

const tiny = `{"fit": "` + Fit + `", "weights": {
"features": {"a": 0, "b": 1}, "repairs": [{"kind": "insert", "steps": [{"insert": [";"]}]}],
"classes": [{"repair": 0, "score": {"weights": {"index": [1], "value": [2]}},
"prototypes": [{"index": [0], "value": [1]}], "profile": {"x": [[0, 1, 2], [0.5], [1]]}}],
"root": [{"weights": [[1, 2], [3, 4]], "bias": [0, 0]}, {"weights": [[1], [1]], "bias": [0]}],
"kinds": {"insert": {"weights": {"index": [0], "value": [3]}}},
"ranker": {"network": [{"weights": [[1]], "bias": [0]}]}}}`

func zipped(text string) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.NoCompression)
	_, _ = w.Write([]byte(text)) // a buffer takes everything
	_ = w.Close()
	return out.Bytes()
}

// damage replaces a part of tiny.
var damage = map[string]string{
	`"b": 1`: `"b": 2`, `"repair": 0`: `"repair": 1`, `[{"insert": [";"]}]`: `[]`, `"value": [2]`: `"value": []`,
	`"index": [0], "value": [1]`: `"index": [-1], "value": [1]`, `[0, 1, 2]`: `[0, 0, 2]`, `[3, 4]`: `[3]`,
	`[[1]], "bias": [0]}]}`: `[[1]], "bias": []}]}`, `"weights": {` + "\n": `"other": {`,
	`"classes"`: `"other"`, Fit: "macer-features0",
}

func TestDamagedWeightsAreRefused(t *testing.T) {
	if _, err := Load(zipped(tiny)); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(bytes.Replace(zipped(tiny), []byte("0.5"), []byte("0.6"), 1)); err == nil {
		t.Error("the checksum is not read")
	}
	for part, instead := range damage {
		if _, err := Load(zipped(strings.Replace(tiny, part, instead, 1))); err == nil {
			t.Errorf("%s is taken in place of %s", instead, part)
		}
	}
}

func TestOnlyTrainingTakesWeightsWithNoRanker(t *testing.T) {
	data := zipped(strings.Replace(tiny, `"ranker"`, `"other"`, 1))
	if _, err := Load(data); err == nil {
		t.Error("Load takes them")
	}
	if _, err := LoadUnranked(data); err != nil {
		t.Error(err)
	}
}

// Weights that load can be used: no index is out of range, and no tree has a cycle.
func FuzzWeights(f *testing.F) {
	f.Add(tiny)
	for part, instead := range damage {
		f.Add(strings.Replace(tiny, part, instead, 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		w, err := Load(zipped(text))
		if err != nil {
			return
		}
		w.Ranker.Network.Logit(make([]float32, max(w.Ranker.Network.Inputs(), 1)))
		for _, x := range []vector{w.encode(nil), w.encode([]string{"a", "b"})} {
			for _, r := range w.rankRepairs(x, "") {
				if len(r.Steps) == 0 {
					t.Fatal("a repair has no steps")
				}
				w.profile(r, x)("x")
			}
		}
	})
}
