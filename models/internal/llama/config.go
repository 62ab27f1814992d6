// Package llama turns a Llama checkpoint into two ONNX graphs, and names their inputs and outputs.
// It does not run them.
package llama

import (
	"encoding/json"
	"fmt"
	"os"
)

// The files of a model's folder. The first three come from the hub.
const (
	ConfigFile    = "config.json"
	TokenizerFile = "tokenizer.json"
	WeightsFile   = "model.safetensors"
	BodyFile      = "body.onnx"
	OutputFile    = "output.onnx"
)

// Embedding names the table that maps tokens to vectors. It is the output layer too.
const Embedding = "model.embed_tokens.weight"

// MaxPositions bounds the length of a sequence.
const MaxPositions = 4096

// Choices is how many likely next tokens the output graph keeps.
const Choices = 32

// Config is what darn reads of config.json.
type Config struct {
	Width      int     `json:"hidden_size"`
	Inner      int     `json:"intermediate_size"`
	Layers     int     `json:"num_hidden_layers"`
	Heads      int     `json:"num_attention_heads"`
	KVHeads    int     `json:"num_key_value_heads"`
	Vocabulary int     `json:"vocab_size"`
	Epsilon    float32 `json:"rms_norm_eps"`
	RopeTheta  float64 `json:"rope_theta"`
}

// ReadConfig reads a config.json.
func ReadConfig(path string) (Config, error) {
	var c Config
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// HeadWidth is the size of one attention head.
func (c Config) HeadWidth() int { return c.Width / c.Heads }

// BodyInputs lists the body's inputs, for T new tokens after P cached ones:
//
//	vectors    [T, Width]
//	positions  [1, T]
//	mask       [T, P+T], added to the attention scores
//	past0...   [KVHeads, P, HeadWidth], each layer's keys and then its values
//
// With positions and mask as inputs, one run scores a whole tree of continuations.
func (c Config) BodyInputs() []string {
	names := []string{"vectors", "positions", "mask"}
	for i := range 2 * c.Layers {
		names = append(names, fmt.Sprint("past", i))
	}
	return names
}

var (
	// BodyOutputs are the heads' states [T, Width], the output layer's input [T, Width], and the new keys
	// and values [T, 2*Layers*KVHeads, HeadWidth].
	BodyOutputs = []string{"states", "final", "present"}
	// OutputInputs is the body's "final".
	OutputInputs = []string{"final"}
	// OutputOutputs are the likeliest next tokens [T, Choices], their log-probabilities, and the largest
	// logit [T, 1]. A whole row is too wide to copy out.
	OutputOutputs = []string{"tokens", "logprobs", "peak"}
)
