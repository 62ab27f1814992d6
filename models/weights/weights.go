// Package weights embeds darn's own trained heads. Each has a model card beside it, and models/training
// refits them all. To this package they are only bytes.
package weights

import _ "embed"

var (
	// MACERForC holds C's repair classes and their classifiers, as gzipped JSON.
	//go:embed macer-c.json.gz
	MACERForC []byte

	// MACERForCPP holds C++'s.
	//go:embed macer-cpp.json.gz
	MACERForCPP []byte

	// MACERForPython holds Python's.
	//go:embed macer-python.json.gz
	MACERForPython []byte

	// MACERForJava holds Java's.
	//go:embed macer-java.json.gz
	MACERForJava []byte

	// Ranker orders the compile fixes of every source, as gzipped JSON.
	//go:embed ranker.json.gz
	Ranker []byte

	// Tweaks holds the mined rules and the ranker of small edits, as gzipped JSON.
	//go:embed tweaks.json.gz
	Tweaks []byte

	// Luck holds the head that judges the patches which pass tests, as gzipped JSON.
	//go:embed luck.json.gz
	Luck []byte

	// LLMAO is the adapter that scores lines, as an ONNX graph.
	//go:embed llmao.onnx
	LLMAO []byte

	// APPT is the classifier that scores patches, as an ONNX graph.
	//go:embed appt.onnx
	APPT []byte
)
