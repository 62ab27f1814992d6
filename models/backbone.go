// Package models gives the engines one frozen language model, the backbone, and runs their heads on its
// states. It downloads, caches and builds what that needs, and runs it in a child process.
// It knows nothing of programming languages, and nothing outside it knows which model this is.
package models

import (
	"fmt"

	"darn/models/internal/fetch"
	"darn/models/internal/llama"
)

// checkpoint is a row of the backbone table. Another backbone costs one row and one training run.
type checkpoint struct {
	name, repository, revision string
	files                      []fetch.File
	start                      int32 // the token that opens a document
	stateLayer                 int   // the heads read the states after this many layers
}

var backbone = checkpoint{
	name:       "SmolLM2-135M-Instruct",
	repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
	revision:   "12fd25f77366fa6b3b4b768ec3050bf629380bac",
	files: []fetch.File{
		{
			Name:   llama.ConfigFile,
			Size:   861,
			SHA256: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
		},
		{
			Name:   llama.TokenizerFile,
			Size:   2104556,
			SHA256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
		},
		{
			Name:   llama.WeightsFile,
			Size:   269060552,
			SHA256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
		},
	},
	start:      0,
	stateLayer: 12,
}

// Backbone returns the model's name as it is shown to users.
func Backbone() string { return backbone.name }

// Fit names what a head's inputs depend on: the backbone, and the version of the head's own features.
func Fit(features int) string {
	return fmt.Sprintf("%s-%.8s-layer%d-features%d", backbone.name, backbone.revision, backbone.stateLayer, features)
}
