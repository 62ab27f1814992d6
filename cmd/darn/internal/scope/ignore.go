package scope

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"darn/analysis"
)

// rule is one line of a .gitignore.
type rule struct {
	folder      string   // where its pattern starts
	parts       []string // the pattern, split at its slashes
	negated     bool
	onlyFolders bool
}

// rules are in order, and the last that matches decides.
type rules []rule

func readRules(folder, name string) rules {
	file := filepath.Join(folder, name)
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > 1<<20 {
		return nil
	}
	text, _ := os.ReadFile(file) // git too passes over one that it cannot read
	return parseRules(folder, string(text))
}

func parseRules(folder, text string) (all rules) {
	for line := range strings.Lines(strings.TrimPrefix(text, analysis.ByteOrderMark)) {
		line = strings.TrimRight(line, "\r\n")
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line == "" || line[0] == '#' {
			continue
		}
		r := rule{folder: folder}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.onlyFolders = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		r.parts = strings.Split(strings.ReplaceAll(strings.TrimPrefix(line, "/"), "[!", "[^"), "/")
		all = append(all, r)
	}
	return all
}

func (all rules) match(file string, isFolder bool) bool {
	for _, r := range slices.Backward(all) {
		inner, err := filepath.Rel(r.folder, file)
		if err == nil && (isFolder || !r.onlyFolders) && matches(r.parts, strings.Split(filepath.ToSlash(inner), "/")) {
			return !r.negated
		}
	}
	return false
}

// matches takes "**" for any number of names, or at the pattern's end for at least one.
func matches(pattern, names []string) bool {
	reached := make([]bool, len(names)+1) // by how many names the pattern has matched so far
	reached[0] = true
	for i, part := range pattern {
		next := make([]bool, len(reached))
		for n := range reached {
			switch {
			case part == "**" && i < len(pattern)-1:
				next[n] = reached[n] || n > 0 && next[n-1]
			case n == 0:
			case part == "**":
				next[n] = reached[n-1] || next[n-1]
			case reached[n-1]:
				next[n], _ = path.Match(part, names[n-1]) // a bad pattern matches nothing, as in git
			}
		}
		reached = next
	}
	return reached[len(names)]
}
