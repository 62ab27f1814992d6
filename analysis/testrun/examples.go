package testrun

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxExamples     = 1000
	maxExampleBytes = 1 << 20
)

// example is one test. A command is one too, with nothing but a name.
type example struct {
	name, input, expected string
	compares              bool // otherwise it asks only that the program does not crash
}

func readExamples(folder string) (examples []example, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot read the folder of tests: %w", err)
	}
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), ".in")
		if !ok {
			continue
		}
		if len(examples) == maxExamples {
			return nil, fmt.Errorf("%s has more than %d examples; choose some", folder, maxExamples)
		}
		e := example{name: entry.Name()}
		if e.input, err = readText(filepath.Join(folder, e.name)); err != nil {
			return nil, err
		}
		answer := slices.IndexFunc(entries, func(other os.DirEntry) bool { return other.Name() == name+".out" || other.Name() == name+".ans" })
		if e.compares = answer >= 0; e.compares {
			if e.expected, err = readText(filepath.Join(folder, entries[answer].Name())); err != nil {
				return nil, err
			}
		}
		e.input, e.expected = strings.ReplaceAll(e.input, "\r\n", "\n"), trimmed(e.expected)
		examples = append(examples, e)
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("%s has no examples; each is NAME.in, with its expected output in NAME.out or NAME.ans", folder)
	}
	return examples, nil
}

func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxExampleBytes) {
		return "", fmt.Errorf("%s must be an ordinary file of at most 1 MiB", path)
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return string(data), err
}

// trimmed drops the white space at the end of each line, and of the whole.
func trimmed(output string) string {
	lines := strings.Split(strings.TrimRight(output, " \t\r\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return strings.Join(lines, "\n")
}
