package luck

import (
	"regexp"
	"strings"

	"darn/engines/internal/common/feature"
)

var outputWord = regexp.MustCompile(`-?\d+(?:\.\d+)?|\pL+`)

// testMeasures describes how much the tests ask, which is the same for every patch.
func (e Evidence) testMeasures() []Measure {
	// The counts are kept to the range that training sees.
	const fewest, most, mostWords = 3, 10, 30
	answers, spread := map[string]bool{}, map[string]int{}
	failing := 0
	for _, o := range e.Outcomes {
		answers[strings.TrimSpace(o.Want)] = true
		seen := map[string]bool{}
		for _, word := range outputWord.FindAllString(o.Want, 100) {
			if !seen[word] {
				spread[word]++
			}
			seen[word] = true
		}
		if o.Failure != "" {
			failing++
		}
	}
	varying := 0
	for _, n := range spread {
		if n < len(e.Outcomes) || n == 1 {
			varying++
		}
	}
	return []Measure{
		{Name: "tests", Value: feature.Log(min(max(len(e.Outcomes), fewest), most)), Sign: 1},
		{Name: "different answers", Value: share(len(answers), len(e.Outcomes)), Sign: 1},
		{Name: "all answers alike", Value: feature.Flag(len(answers) == 1 && len(e.Outcomes) > 1), Sign: -1},
		{Name: "words that vary", Value: feature.Log(min(varying, mostWords)), Sign: 1},
		{Name: "share mended", Value: share(failing, len(e.Outcomes)), Sign: 1},
		{Name: "only one mended", Value: feature.Flag(failing == 1 && len(e.Outcomes) > 1), Sign: -1},
		{Name: "lines never run", Value: e.uncovered(), Sign: -1},
		{Name: "rival lines", Value: feature.Log(e.patchedLines() - 1), Sign: -1},
	}
}

// uncovered returns the share of the lines that no test runs. Another bug may hide there.
func (e Evidence) uncovered() float32 {
	const most = 0.3
	covered := map[int]bool{}
	for _, o := range e.Outcomes {
		if o.Failure != "" && o.Printed == o.Expected { // it crashed or hung, and the patched program may go further
			return 0
		}
		for line, ran := range o.Covered {
			if ran {
				covered[line] = true
			}
		}
	}
	if len(covered) == 0 {
		return 0
	}
	return min(1-share(len(covered), len(e.File.Code)), most)
}

// patchedLines counts the lines at which some patch starts. Weak tests can be passed in many places.
func (e Evidence) patchedLines() int {
	lines := map[int]bool{}
	for _, p := range e.Patches {
		lines[e.File.Lines.At(p.Edits[0].Start)] = true
	}
	return len(lines)
}
