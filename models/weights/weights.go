// Package weights embeds darn's own trained heads. Each has a model card beside it, and models/training
// refits them all.
package weights

import _ "embed"

var (
	// MACER holds the repair classes and their classifiers, as gzipped JSON.
	//go:embed macer.json.gz
	MACER []byte

	// LLMAO is the adapter that scores lines, as an ONNX graph.
	//go:embed llmao.onnx
	LLMAO []byte

	// APPT is the classifier that scores patches, as an ONNX graph.
	//go:embed appt.onnx
	APPT []byte
)
