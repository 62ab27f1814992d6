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
	maxTotalBytes   = 128 << 20
)

// example is one test. A command is one too, with nothing but a name.
type example struct {
	name, input string
	// The expected output is kept both trimmed and as it was saved.
	expected, verbatim string
	compares           bool // otherwise it asks only that the program does not crash
}

func readExamples(folder string) (examples []example, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot read the folder of tests: %w", err)
	}
	size := 0
	for _, entry := range entries {
		e := example{name: entry.Name()}
		isMetadata := strings.HasPrefix(e.name, "._") // macOS adds such files to archives
		if !strings.EqualFold(filepath.Ext(e.name), ".in") || isMetadata {
			continue
		}
		e.input, err = readText(filepath.Join(folder, e.name))
		if err != nil {
			return nil, err
		}
		answer, err := answerTo(e.name, entries)
		e.compares = answer != ""
		if e.compares {
			e.verbatim, err = readText(filepath.Join(folder, answer))
		}
		if err != nil {
			return nil, err
		}
		size += len(e.input) + len(e.verbatim)
		if len(examples) == maxExamples || size > maxTotalBytes {
			return nil, fmt.Errorf("%s has more than %d examples, or 128 MiB of them; choose some", folder, maxExamples)
		}
		e.expected = trimmed(e.verbatim)
		examples = append(examples, e)
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("%s has no examples; each is NAME.in, "+
			"with its expected output in NAME.out or NAME.ans", folder)
	}
	return examples, nil
}

// answerTo returns the name of an input's expected output, or "". It fails for one that is misnamed, since the
// example would otherwise pass whatever the program prints.
func answerTo(input string, entries []os.DirEntry) (answer string, err error) {
	stem := strings.TrimSuffix(input, filepath.Ext(input))
	for _, entry := range entries {
		rest, ok := strings.CutPrefix(entry.Name(), stem)
		resembles := func(end string) bool { return strings.EqualFold(entry.Name(), stem+end) }
		switch {
		case ok && slices.Contains([]string{".out", ".ans"}, strings.ToLower(rest)):
			return entry.Name(), nil
		case slices.ContainsFunc([]string{".out", ".ans", ".out.txt", ".ans.txt"}, resembles):
			err = fmt.Errorf("the expected output of %s must be named %s.out; rename %s", input, stem, entry.Name())
		}
	}
	return "", err
}

// readText drops a byte-order mark, and ends each line with "\n".
func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxExampleBytes) {
		return "", fmt.Errorf("%s must be an ordinary file of at most 1 MiB", path)
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), err
}

// trimmed drops the white space at the end of each line, and of the whole.
func trimmed(output string) string {
	lines := strings.Split(strings.TrimRight(output, " \t\r\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return strings.Join(lines, "\n")
}
