package models

import (
	_ "embed"
	"encoding/json"
)

// The probe is a short program that each device must read as the reference implementation does.
var (
	//go:embed probe.txt
	probe string
	// probeAnswer is in float32, from training/golden.py.
	//go:embed probe.json
	probeAnswer []byte
)

func probeLogProbs() (values []float64) {
	_ = json.Unmarshal(probeAnswer, &values) // the file is embedded, and a test checks it
	return values
}
