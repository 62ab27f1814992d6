package c

import (
	"os"
	"path/filepath"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

// header is one that lies beside the file.
type header struct {
	name     string
	included bool
}

// siblingHeaders lists the first few headers in the file's folder.
func siblingHeaders(p *propose.Problem) (all []header) {
	const most = 40
	if p.Path == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Dir(p.Path)) // an unreadable folder has none
	for _, entry := range entries {
		name := entry.Name()
		isHeader := entry.Type().IsRegular() && filepath.Ext(name) == ".h" && name != filepath.Base(p.Path)
		if isHeader && len(all) < most {
			all = append(all, header{name, strings.Contains(p.File.Text, `"`+name+`"`)})
		}
	}
	return all
}

// names returns what a header declares for other files. A member's name starts with ".".
func (h header) names(p *propose.Problem) (names []string) {
	const largest = 1 << 17
	path := filepath.Join(filepath.Dir(p.Path), h.name)
	if info, err := os.Stat(path); err != nil || info.Size() > largest {
		return nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	file, err := p.File.Language.Parse(string(text))
	if err != nil {
		return nil
	}
	for _, symbol := range file.Symbols {
		if symbol.Role == syntax.Member {
			names = append(names, "."+symbol.Name)
		} else if symbol.Scope.End == len(text) {
			names = append(names, symbol.Name)
		}
	}
	return names
}
