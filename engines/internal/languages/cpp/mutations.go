package cpp

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/languages/c"
	"darn/engines/internal/patching/mutation"
)

var mutations = &mutation.Language{For: mutationsFor}

// mutationsFor adds to C's mutations those of the parts of C++ that a file uses. One that is written as C is searched
// as C is, with no time spent on patches that could not compile.
func mutationsFor(file *syntax.File) *mutation.Language {
	texts := syntax.Texts(file.Tokens)
	uses := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(texts, word) })
	}
	l := *c.Language.Mutations
	l.FittedAs = c.Language.Name
	l.Foreign = []string{"include"} // a header is never missed in silence, and breaks a build from inside a function
	l.HasBooleans = uses("bool")
	if !uses("std", "class") {
		return &l
	}
	std := "std::"
	if strings.Contains(strings.Join(texts, " "), "using namespace std") {
		std = ""
	}
	qualified := func(patterns ...string) []string {
		for i, pattern := range patterns {
			patterns[i] = strings.ReplaceAll(pattern, "std::", std)
		}
		return patterns
	}
	l.References = true
	l.AssignsCollections = uses("vector", "string")
	l.WordFamilies = slices.Concat(l.WordFamilies, []string{
		"min max", "front back", "begin end", "push_back push_front", "pop_back pop_front", "reserve resize",
		"size capacity", "first second", "find rfind", "min_element max_element", "lower_bound upper_bound",
		"stoi stod stoll", "greater less",
	})
	l.NumberWrappers = slices.Concat(l.NumberWrappers, []string{"(double) $0", "(long long) $0"})
	if l.AssignsCollections {
		l.CollectionWrappers = []string{"$0[$1]", "$0[0]", "$0.size()", "$0.back()"}
		l.VariableTests = []string{"$1.empty()", "!$1.empty()"}
	}
	if !uses("printf") {
		l.Foreign = append(l.Foreign, "printf")
		l.ForgottenStatements = nil
	}
	if !uses("scanf") {
		l.Foreign = append(l.Foreign, "scanf")
		l.ArgumentWrappers = nil
	}
	if uses("getline") {
		l.ForgottenStatements = slices.Concat(l.ForgottenStatements, qualified("std::cin.ignore();"))
	}
	if uses("cout", "cin") {
		l.ForgottenStatements = slices.Concat(l.ForgottenStatements, qualified("std::cout << std::endl;"))
		l.Streams = mutation.Streams{
			Names:        []string{"cout", "cerr", "cin"},
			Manipulators: []string{"endl", "fixed", "setprecision", "setw", "setfill", "flush", "ws"},
			Forgotten:    qualified("std::endl", `" "`),
			Formats:      qualified("std::fixed"),
		}
	}
	if uses("iomanip", "bits") {
		l.Streams.Formats = qualified("std::fixed", "std::fixed << std::setprecision(1)",
			"std::fixed << std::setprecision(2)")
	}
	return &l
}
