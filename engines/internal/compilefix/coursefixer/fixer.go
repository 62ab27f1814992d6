// Package coursefixer holds what one course's students get wrong: the edits that darn's own sources miss, and weights
// that move any source's proposal up or down. It speaks only of tokens, error codes and the names of sources, and
// never of the shipped rankers' features, so a file fitted today still applies when those have changed.
package coursefixer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"darn/analysis"
)

// Version is that of the stored format. Every later darn reads version 1, whose tags keep their meaning.
const Version = 1

// maxWeight is far above any that is fitted, and keeps a sum of them finite.
const maxWeight = 1000

// remedy ends the message about a damaged fixer.
const remedy = "make the file again with 'darn refit'"

// Fixer is a course's refitted compile fixer. It is safe for concurrent use.
type Fixer struct {
	Version   int              `json:"version"`
	Languages map[string]Model `json:"languages"`
}

// Model is what a fixer has learned of one language. The zero value changes nothing.
type Model struct {
	Rules   []Rule             `json:"rules"`
	Weights map[string]float64 `json:"weights"` // by tag, added to a proposal's log-probability
}

// Load reads a stored fixer.
func Load(data []byte) (*Fixer, error) {
	var f Fixer
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte(analysis.ByteOrderMark)), &f)
	switch {
	case f.Version > Version:
		return nil, fmt.Errorf("it is of version %d, and this darn reads version %d; upgrade darn", f.Version, Version)
	case err != nil || f.Version < 1:
		return nil, errors.New("it is not a fixer; make one with 'darn refit'")
	}
	for language, model := range f.Languages {
		for tag, weight := range model.Weights {
			if math.Abs(weight) > maxWeight {
				return nil, fmt.Errorf("the weight of %.80q is out of range; %s", tag, remedy)
			}
		}
		if len(model.Rules) > maxRules {
			return nil, fmt.Errorf("it has over %d rules for %s; %s", maxRules, language, remedy)
		}
		for i, r := range model.Rules {
			if !r.valid() {
				return nil, fmt.Errorf("rule %d for %s is malformed; %s", i+1, language, remedy)
			}
		}
	}
	return &f, nil
}

// Encode returns the stored form, which is meant to be read by people too.
func (f *Fixer) Encode() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(f)
	return out.Bytes(), err
}
