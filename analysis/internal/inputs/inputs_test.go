package inputs

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func numbersIn(text string) (numbers []int) {
	for _, digits := range regexp.MustCompile(`-?\d+`).FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return numbers
}

func matching(pattern string) func(string) bool { return regexp.MustCompile(pattern).MatchString }

func TestNewInputsKeepTheFormat(t *testing.T) {
	for name, c := range map[string]struct {
		shape   *Shape
		isValid func(text string) bool
	}{
		"a count and a list": {OfText([]string{"3\n5 1 9\n", "5\n2 7 7 1 8\n"}), func(text string) bool {
			n := numbersIn(text)
			return n[0] == len(n)-1
		}},
		"two lists": {OfText([]string{"2\n4 9\n3\n1 5 2\n7", "1\n6\n4\n8 8 1 3\n2"}), func(text string) bool {
			n := numbersIn(text)
			return len(n) == n[0]+n[n[0]+1]+3
		}},
		"rows and columns": {OfText([]string{"2 3\n1 2 3\n4 5 6\n", "3 1\n7\n0\n2\n"}), func(text string) bool {
			n := numbersIn(text)
			return len(n) == 2+n[0]*n[1]
		}},
		"a sentinel": {OfText([]string{"3 4 5 0\n", "7 0\n"}), func(text string) bool {
			n := numbersIn(text)
			return slices.Index(n, 0) == len(n)-1
		}},
		"a word's length": {OfText([]string{"5\nhello\n", "3\ncat\n"}), func(text string) bool {
			count, word, _ := strings.Cut(strings.TrimSuffix(text, "\n"), "\n")
			return count == strconv.Itoa(len(word)) && !strings.Contains(word, " ")
		}},
		"names and marks": {
			OfText([]string{"2\nann 90\nbob 71\n", "1\ncy 55\n"}), matching(`^\d+\n(\S+ -?\d+\n)*\n?$`),
		},
		"commands": {
			OfText([]string{"push 3\npush 4\npop\nend\n", "push 9\npop\npop\nend\n"}),
			matching(`^((push -?\d+|pop)\n)*\n?end\n$`),
		},
		"a call": {
			OfCalls([]string{`f(2, (1, 5), key="ab")`, `f(7, (3,), key="c")`}),
			matching(`^f\(-?\d+, \((|-?\d+,|-?\d+(, -?\d+)+)\), key="[^"]*"\)$`),
		},
	} {
		made := c.shape.Make(100, rash, nil)
		if len(made) < 100 {
			t.Errorf("%s: only %d inputs", name, len(made))
		}
		for _, m := range slices.Concat(made, c.shape.Smaller(made[len(made)-1])) {
			if !c.isValid(m.Text) {
				t.Errorf("%s: %q", name, m.Text)
			}
		}
	}
}

func TestOnlyManyWitnessesLeaveTheExamplesRanges(t *testing.T) {
	shape := OfText([]string{"4\n2 5 9 16\n", "6\n1 3 4 8 20 30\n"})
	for name, isOutside := range map[string]func(list []int) bool{
		"negative": func(list []int) bool { return len(list) > 0 && slices.Min(list) < 0 },
		"larger":   func(list []int) bool { return len(list) > 0 && slices.Max(list) > 30 },
		"unsorted": func(list []int) bool { return !slices.IsSorted(list) },
		"shorter":  func(list []int) bool { return len(list) < 4 },
		"repeated": func(list []int) bool { return len(slices.Compact(slices.Clone(list))) < len(list) },
	} {
		takes := func(m Made) bool { return isOutside(numbersIn(m.Text)[1:]) }
		if careful := shape.Make(60, free, nil); len(careful) < 60 || slices.ContainsFunc(careful, takes) {
			t.Errorf("with one witness, there are %d inputs, or one is %s", len(careful), name)
		}
		if !slices.ContainsFunc(shape.Make(100, rash, nil), takes) {
			t.Errorf("with many witnesses, no input is %s", name)
		}
	}
}

func TestASquareTableGrows(t *testing.T) {
	made := OfText([]string{"2\n1 2\n3 4\n", "1\n5\n"}).Make(60, rash, nil)
	if !slices.ContainsFunc(made, func(m Made) bool { return len(numbersIn(m.Text)) == 1+4*4 }) {
		t.Error("none has four rows")
	}
}

func TestAnEmptyListIsAlwaysTried(t *testing.T) {
	made := OfCalls([]string{"f(4, [1, 5, 10])"}).Make(40, rash, nil)
	if !slices.ContainsFunc(made, func(m Made) bool { return m.Text == "f(4, [])" }) {
		t.Error("it is not")
	}
}

func TestTheSameExamplesGiveTheSameInputs(t *testing.T) {
	calls := []string{`f([("M", 3), ("F", 1)], {"a": 2.5})`}
	first, second := OfCalls(calls).Make(50, rash, nil), OfCalls(calls).Make(50, rash, nil)
	if len(first) == 0 || !reflect.DeepEqual(first, second) {
		t.Error("two runs differ")
	}
}

func FuzzShapes(f *testing.F) {
	f.Add("2 2\n1 2\n3 4\n", "0 0\n")
	f.Add("12\nHello World", "3\né ü\n\n")
	f.Add("f([], {1: (2,)}, 'a')", "f([[1], [2]], -3.5)[0")
	f.Add("1\nadd 12:30\n", "2\nadd 09:05\n\n q")
	f.Fuzz(func(t *testing.T, a, b string) {
		for _, shape := range []*Shape{OfText([]string{a, b}), OfCalls([]string{a, b})} {
			for _, m := range shape.Make(4, rash, []float64{100}) {
				for _, smaller := range shape.Smaller(m) {
					if Compare(smaller, m) >= 0 {
						t.Errorf("%q is no simpler than %q", smaller.Text, m.Text)
					}
				}
			}
		}
	})
}
