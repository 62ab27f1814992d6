package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-shellwords"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"darn/analysis/internal/runner"
)

const (
	maxExamples     = 1000
	maxExampleBytes = 1 << 20
	maxTotalBytes   = 128 << 20
)

// example is one test. A command is one too, with nothing but a name.
type example struct {
	name, input string
	args        []string
	argsText    string
	files       dataFiles
	call        *runner.Call // for a doctest, whose input is then the caller's request
	instead     *commandLine // for a test command that has been narrowed
	made        bool         // darn made its input, and the solutions gave its expected output

	verbatim string      // the expected output
	compares bool        // otherwise it asks only that the program does not crash
	typed    []typedLine // the input, if the expected output shows it
	status   *int        // the expected exit status, or nil for any
}

func (e *example) expect(output string) {
	e.verbatim = output
	e.compares = true
}

// readTests returns the examples and the doctests. Docstrings count if they are asked for, or are all that there is.
func (s *Suite) readTests(ctx context.Context, t Tests) (examples []example, err error) {
	var names, doctests []string
	if t.Examples != "" {
		names, err = listExamples(t.Examples)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if isDoctest(name) {
			doctests = append(doctests, filepath.Join(t.Examples, name))
		}
	}
	named := namesInCode(s.recipe.sources)
	examples, err = readExamples(t.Examples, slices.DeleteFunc(names, isDoctest), named)
	if err != nil {
		return nil, err
	}
	calls, err := s.readDoctests(ctx, doctests, t.Doctests || len(examples)+len(doctests) == 0)
	if err != nil {
		return nil, err
	}
	examples = append(examples, calls...)
	switch {
	case len(examples) == 0 && t.Examples == "":
		return nil, errors.New("it has no doctests; each is a line of a Python docstring that starts with >>>")
	case len(examples) == 0:
		return nil, fmt.Errorf("%s has no examples; each is NAME.in, with its expected output in NAME.out", t.Examples)
	case len(examples) > maxExamples:
		return nil, fmt.Errorf("there are more than %d examples; choose some", maxExamples)
	}
	own := filepath.Dir(s.path)
	for i, e := range examples {
		e.files.addNamed(slices.Concat(e.namesOfFiles(), named), cmp.Or(t.Examples, own), own)
		if e.compares && e.call == nil {
			anywhere := t.IgnoreEcho || t.IgnorePrompts && s.readsAfterPrompt(e)
			examples[i].typed = typedIn(e, s.comparison.prompts, anywhere)
		}
	}
	return examples, nil
}

// readsAfterPrompt reports whether an expected output's first typed line follows a prompt, whatever its wording.
func (s *Suite) readsAfterPrompt(e example) bool {
	typed := typedIn(e, nil, true)
	isWhole := typed != nil && strings.TrimSpace(withoutTyped(e.verbatim, typed)) != "" // or it may be the answer
	return isWhole && len(s.comparison.prompts) > 0 && promptEnd.MatchString(typed[0].before)
}

// namesOfFiles returns whatever the example gives the program that may name a file.
func (e example) namesOfFiles() []string {
	return slices.Concat(e.args, fileName.FindAllString(e.input, maxDataFiles))
}

// readExamples reads the examples among a folder's files. The program's own strings name some others.
func readExamples(folder string, names, named []string) (examples []example, err error) {
	isData := func(name string) bool { return hasName(named, name) || isGiven(folder, name, names) }
	sets, err := pairFiles(names, isData)
	if err != nil {
		return nil, fmt.Errorf("in %s, %w", folder, err)
	}
	size := 0
	for _, set := range sets {
		e, err := readExample(folder, set)
		if err != nil {
			return nil, err
		}
		size += len(e.input) + len(e.verbatim)
		if len(examples) == maxExamples || size > maxTotalBytes {
			return nil, fmt.Errorf("%s has more than %d examples, or 128 MiB of them; choose some", folder, maxExamples)
		}
		examples = append(examples, e)
	}
	return examples, nil
}

// isGiven reports whether the input or the arguments that have a file's stem name the file.
func isGiven(folder, file string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		stem, p, _ := partOfExtension(name)
		if p != inputPart && p != argsPart || stem != strings.TrimSuffix(file, filepath.Ext(file)) {
			return false
		}
		text, _ := readText(filepath.Join(folder, name)) // a failure recurs when the example is read
		return strings.Contains(text, file)
	})
}

func readExample(folder string, set *fileSet) (e example, err error) {
	var texts [partCount]string
	for p, name := range set.names[:folderPart] {
		if name != "" {
			texts[p], err = readText(filepath.Join(folder, name))
		}
		if err != nil {
			return e, err
		}
	}
	e = example{name: set.name(), input: texts[inputPart], files: dataFiles{}}
	e.argsText = strings.TrimSpace(texts[argsPart])
	if set.names[outputPart] != "" {
		e.expect(texts[outputPart])
	}
	parser := shellwords.NewParser()
	e.args, err = parser.Parse(e.argsText)
	if err != nil || parser.Position >= 0 {
		return e, fmt.Errorf("%s must hold arguments as they are typed in a shell; close each quote, "+
			"and put quotes around any of ; & | < > ( )", filepath.Join(folder, set.names[argsPart]))
	}
	if name := set.names[statusPart]; name != "" {
		status, err := strconv.Atoi(strings.TrimSpace(texts[statusPart]))
		if err != nil || status < 0 || status > 255 {
			return e, fmt.Errorf("%s must hold an exit status, from 0 to 255", filepath.Join(folder, name))
		}
		e.status = &status
	}
	if name := set.names[folderPart]; name != "" {
		return e, e.files.addFolder(filepath.Join(folder, name))
	}
	return e, nil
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
