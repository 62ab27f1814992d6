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
		extension := filepath.Ext(name)
		isHeader := extension == ".h" || strings.HasPrefix(extension, ".h") && syntax.ForPath(name) == p.File.Language
		if isHeader && entry.Type().IsRegular() && name != filepath.Base(p.Path) && len(all) < most {
			all = append(all, header{name, strings.Contains(p.File.Text, `"`+name+`"`)})
		}
	}
	return all
}

// IncludedHeaders returns the headers beside the file that it includes.
func IncludedHeaders(p *propose.Problem) (files []*syntax.File) {
	for _, h := range siblingHeaders(p) {
		if !h.included {
			continue
		}
		if file := h.read(p); file != nil {
			files = append(files, file)
		}
	}
	return files
}

// read returns nil for a header that is too large, or cannot be read.
func (h header) read(p *propose.Problem) *syntax.File {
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
	return file
}

// names returns what a header declares for other files. A member's name starts with ".".
func (h header) names(p *propose.Problem) (names []string) {
	file := h.read(p)
	if file == nil {
		return nil
	}
	for _, symbol := range file.Symbols {
		if symbol.Role == syntax.Member || symbol.Owner != "" {
			names = append(names, "."+symbol.Name)
		} else if symbol.Scope.End == len(file.Text) {
			names = append(names, symbol.Name)
		}
	}
	return names
}
