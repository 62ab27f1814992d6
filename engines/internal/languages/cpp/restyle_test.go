package cpp

import (
	"testing"

	"darn/analysis/syntax"
)

func TestASolutionNamesTheLibraryAsTheProgramDoes(t *testing.T) {
	const (
		bare      = "#include <string>\nusing namespace std;\nint f(string s, int count) { return max(count, s.size()); }\n"
		qualified = "#include <string>\nint f(std::string s, int count) { return std::max(count, s.size()); }\n"
		closed    = "#include <string>\n\nint f(std::string s, int count) { return std::max(count, s.size()); }\n"
	)
	parse := func(text string) *syntax.File {
		file, err := syntax.Named("cpp").Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	for _, c := range []struct{ solution, program, want string }{
		{qualified, bare, bare}, {bare, qualified, closed}, {bare, bare, bare}, {qualified, qualified, qualified},
	} {
		if got := restyle(parse(c.solution), parse(c.program)).Apply(c.solution); got != c.want {
			t.Errorf("got %q, and wanted %q", got, c.want)
		}
	}
}
