// Package llama turns a checkpoint of the Llama or Qwen2 family into two ONNX graphs, and lays out their inputs.
// It does not run them.
package llama

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
)

// Config is what darn reads of config.json.
type Config struct {
	Family     string  `json:"model_type"`
	Activation string  `json:"hidden_act"`
	Width      int     `json:"hidden_size"`
	Inner      int     `json:"intermediate_size"`
	Layers     int     `json:"num_hidden_layers"`
	Heads      int     `json:"num_attention_heads"`
	KVHeads    int     `json:"num_key_value_heads"`
	HeadWidth  int     `json:"head_dim"`
	Vocabulary int     `json:"vocab_size"`
	Start      int32   `json:"bos_token_id"`
	Tied       bool    `json:"tie_word_embeddings"`
	Epsilon    float32 `json:"rms_norm_eps"`
	// Older files have the first two of these, and newer ones only the third.
	Theta   float64 `json:"rope_theta"`
	Scaling rope    `json:"rope_scaling"`
	Rope    rope    `json:"rope_parameters"`
}

// rope says how fast each pair of channels rotates with the position.
type rope struct {
	Theta    float64 `json:"rope_theta"`
	Type     string  `json:"rope_type"`
	OldType  string  `json:"type"`
	Factor   float64 `json:"factor"`
	Low      float64 `json:"low_freq_factor"`
	High     float64 `json:"high_freq_factor"`
	Original float64 `json:"original_max_position_embeddings"`
}

// ReadConfig reads a config.json, and refuses one that the graphs would compute wrongly.
func ReadConfig(path string) (c Config, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	err = json.Unmarshal(data, &c)
	if err == nil {
		err = c.complete()
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// complete fills in the defaults and checks the result.
func (c *Config) complete() error {
	c.Rope = cmp.Or(c.Rope, c.Scaling)
	c.Rope.Theta = cmp.Or(c.Rope.Theta, c.Theta, 10000)
	c.Rope.Type = cmp.Or(c.Rope.Type, c.Rope.OldType, "default")
	c.KVHeads = cmp.Or(c.KVHeads, c.Heads)
	c.HeadWidth = cmp.Or(c.HeadWidth, c.Width/max(c.Heads, 1))
	c.Epsilon = cmp.Or(c.Epsilon, 1e-6)
	tooSmall := min(c.Width, c.Inner, c.Layers, c.Heads, c.KVHeads, c.HeadWidth) <= 0 || c.Vocabulary < Choices
	tooLarge := max(c.Width, c.Inner, c.Vocabulary) > 1<<20 || max(c.Layers, c.Heads, c.HeadWidth) > 1<<10
	switch {
	case c.Family != "llama" && c.Family != "qwen2" || cmp.Or(c.Activation, "silu") != "silu":
		return fmt.Errorf("its model is of the type %q, and darn runs llama and qwen2, with SiLU", c.Family)
	case tooSmall || tooLarge || c.Heads%c.KVHeads != 0:
		return fmt.Errorf("its sizes make no sense")
	case (c.Width|c.Inner|c.HeadWidth)%blockSize != 0:
		return fmt.Errorf("its widths must be multiples of %d", blockSize)
	case c.Rope.Type != "default" && c.Rope.Type != "linear" && c.Rope.Type != "llama3":
		return fmt.Errorf("it scales positions by %q, and darn knows linear and llama3", c.Rope.Type)
	}
	return nil
}

// frequency is in radians for each position, for the channel at a share of the head's width.
func (r rope) frequency(share float64) float64 {
	f := math.Pow(r.Theta, -share)
	switch r.Type {
	case "linear":
		return f / r.Factor
	case "llama3": // the slow channels are slowed further, and those between are blended
		kept := min(max((r.Original*f/(2*math.Pi)-r.Low)/(r.High-r.Low), 0), 1)
		return f * (kept + (1-kept)/r.Factor)
	}
	return f
}
