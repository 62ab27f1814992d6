package lab

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A program that is not the courses' is a script.
const scriptFile, interpreter = "main.py", "python3"

// testCase is an input and its output, or else a call and its value.
type testCase struct{ Stdin, Stdout, Call, Expected string }

// problem is a row of a set of tests.
type problem struct {
	Group   string
	Prelude string // code that stands before each program
	Tests   []testCase
}

// testedBug is a bug with its problem's tests.
type testedBug struct {
	bug
	cases []testCase
}

// readProblems returns the problems in some files, by their groups.
func readProblems(paths ...string) (map[string]problem, error) {
	problems := map[string]problem{}
	for _, path := range paths {
		err := eachRow(path, func(set string, decoder *json.Decoder) error {
			var p problem
			err := decoder.Decode(&p)
			problems[set+"/"+p.Group] = p
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return problems, nil
}

func trainingFiles(data, kind string) []string {
	paths, _ := filepath.Glob(filepath.Join(data, kind, "*"+trainSuffix))
	return paths
}

// readTestedBugs returns the C bugs that have tests, and whose line was their author's whole fix.
func readTestedBugs(data string) (tested []testedBug, err error) {
	problems, err := readProblems(trainingFiles(data, "tests")...)
	if err != nil {
		return nil, err
	}
	bugs, err := readBugs(data, courseLanguage)
	for _, b := range bugs {
		if cases := problems[b.group].Tests; b.origin == whole && cases != nil {
			tested = append(tested, testedBug{b, cases})
		}
	}
	return tested, err
}

// readCourseBugs returns the C bugs of any size that have tests, shuffled, and only so many of each problem.
func readCourseBugs(data string) ([]testedBug, error) {
	const perProblem = 20
	problems, err := readProblems(trainingFiles(data, "tests")...)
	if err != nil {
		return nil, err
	}
	rows, err := readRows(data, "bugs")
	if err != nil {
		return nil, err
	}
	bugs, err := withTests(slices.DeleteFunc(rows, func(r row) bool { return !fromCourse(r.Language) }), problems)
	taken := map[string]int{}
	return slices.DeleteFunc(bugs, func(b testedBug) bool {
		taken[b.group]++
		return taken[b.group] > perProblem
	}), err
}

// withTests returns the rows whose problem has tests, in a fixed, shuffled order.
func withTests(rows []row, problems map[string]problem) (bugs []testedBug, err error) {
	for _, r := range rows {
		own := problems[r.Group]
		if own.Tests == nil {
			continue
		}
		if prelude := strings.TrimSpace(own.Prelude); prelude != "" {
			r.Buggy = prelude + "\n" + r.Buggy
			r.Fixed = prelude + "\n" + r.Fixed
		}
		p, err := r.parse()
		if err != nil {
			return nil, err
		}
		b := bug{pair: p, name: digest(r.Buggy, r.Fixed), group: r.Group, origin: whole}
		bugs = append(bugs, testedBug{b, own.Tests})
	}
	slices.SortFunc(bugs, func(a, b testedBug) int { return strings.Compare(a.name, b.name) })
	return bugs, nil
}

// spellValues rewrites each call's expected value as the interpreter prints it, which is what a doctest compares.
func (p problem) spellValues(ctx context.Context) error {
	const script = "import ast, json, sys\n" +
		"print(json.dumps([repr(ast.literal_eval(t['Expected'])) for t in json.load(sys.stdin)]))"
	if len(p.Tests) == 0 || p.Tests[0].Call == "" {
		return nil
	}
	request, err := json.Marshal(p.Tests)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, interpreter, "-I", "-c", script)
	command.Stdin = bytes.NewReader(request)
	answer, err := command.Output()
	if err != nil {
		return fmt.Errorf("the expected values of %s cannot be read: %w", p.Group, err)
	}
	var values []string
	err = json.Unmarshal(answer, &values)
	for i, value := range values {
		p.Tests[i].Expected = value
	}
	return err
}

// readSolutions returns each problem's correct programs. A folder of data need not have any.
func readSolutions(data string) (map[string][]string, error) {
	solutions := map[string][]string{}
	for _, path := range trainingFiles(data, "correct") {
		err := eachRow(path, func(set string, decoder *json.Decoder) error {
			var r struct{ Group, Code string }
			err := decoder.Decode(&r)
			solutions[set+"/"+r.Group] = append(solutions[set+"/"+r.Group], r.Code)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return solutions, nil
}
