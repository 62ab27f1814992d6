package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"darn/analysis/syntax"
	"darn/engines"
)

// readPairs reads a folder or a file of pairs. It also returns the folder to look for darn.toml from.
func readPairs(path string) (pairs []engines.Pair, home string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, "", err
	}
	if info.IsDir() {
		pairs, err = pairsInFolder(path)
		return pairs, path, err
	}
	pairs, err = pairsInFile(path)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return pairs, filepath.Dir(path), err
}

// pairsInFolder reads broken/NAME and fixed/NAME. The pairs in one subfolder of broken make a group.
func pairsInFolder(folder string) (pairs []engines.Pair, err error) {
	err = fs.WalkDir(os.DirFS(folder), "broken", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s must hold the folders broken and fixed, with files of the same names: %w",
				folder, err)
		}
		if entry.IsDir() || syntax.ForPath(path) == nil {
			return nil
		}
		p := engines.Pair{Name: strings.TrimPrefix(path, "broken/")}
		if group, _, nested := strings.Cut(p.Name, "/"); nested {
			p.Group = group
		}
		for side, text := range map[string]*string{"broken": &p.Broken, "fixed": &p.Fixed} {
			*text, err = readSource(filepath.Join(folder, side, p.Name))
			if err != nil {
				say("skipped %s/%s: %v", side, p.Name, err)
				return nil
			}
		}
		pairs = append(pairs, p)
		return nil
	})
	return pairs, err
}

// pairsInFile reads JSON Lines, which may be compressed. It leaves out the rows that have no fix.
func pairsInFile(path string) (pairs []engines.Pair, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var in io.Reader = file
	if filepath.Ext(path) == ".gz" {
		in, err = gzip.NewReader(file)
		if err != nil {
			return nil, err
		}
	}
	decoder := json.NewDecoder(unicode.UTF8BOM.NewDecoder().Reader(in))
	for row := 1; ; row++ {
		var p engines.Pair
		if err := decoder.Decode(&p); err == io.EOF {
			return pairs, nil
		} else if err != nil {
			return nil, fmt.Errorf("row %d is not JSON with the texts language, broken and fixed: %w", row, err)
		}
		if syntax.Named(p.Language) == nil {
			return nil, fmt.Errorf("row %d has the language %q, which must be one of %q",
				row, p.Language, syntax.Names())
		}
		p.Name = fmt.Sprint("row ", row)
		if p.Fixed != "" {
			pairs = append(pairs, p)
		}
	}
}
