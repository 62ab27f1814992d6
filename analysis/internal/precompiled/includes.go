package precompiled

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
)

// standard holds the headers of C++20 that programs commonly include, and gcc's one that includes them all.
var standard = strings.Fields(`algorithm any array atomic bit bitset cassert cctype cerrno cfloat charconv chrono
	cinttypes climits clocale cmath compare complex concepts condition_variable csignal cstdarg cstddef cstdint cstdio
	cstdlib cstring ctime cwchar cwctype deque exception filesystem format forward_list fstream functional future
	initializer_list iomanip ios iosfwd iostream istream iterator limits list locale map memory mutex new numbers
	numeric optional ostream queue random ranges ratio regex set span sstream stack stdexcept streambuf string
	string_view system_error thread tuple type_traits typeinfo unordered_map unordered_set utility valarray variant
	vector assert.h ctype.h errno.h float.h limits.h locale.h math.h stdbool.h stddef.h stdint.h stdio.h stdlib.h
	string.h time.h wchar.h bits/stdc++.h`)

const (
	// lineEnd may hold a comment, unless a backslash continues that on the next line.
	lineEnd      = `[ \t]*(?://(?:[^\r\n]*[^\\\s])?[ \t]*)?[\r\n]`
	blockComment = `/\*(?:[^*]|\*+[^*/])*\*+/`
)

var nextInclude = regexp.MustCompile(`^(?:\s|` + lineEnd + `|` + blockComment + `|#pragma once` + lineEnd + `)*` +
	`#[ \t]*include[ \t]*<([^>\r\n]+)>(?:[ \t]*` + blockComment + `)?` + lineEnd)

// includes are the names of standard headers, sorted. The standard lets those come in any order.
type includes []string

// leading returns the standard headers that a text includes before anything that could change their meaning.
func leading(text string) (names includes) {
	text = strings.TrimPrefix(text, analysis.ByteOrderMark)
	for {
		match := nextInclude.FindStringSubmatch(text)
		if match == nil || !slices.Contains(standard, match[1]) {
			slices.Sort(names)
			return slices.Compact(names)
		}
		names = append(names, match[1])
		text = text[len(match[0]):]
	}
}

func (in includes) text() string {
	var lines strings.Builder
	for _, name := range in {
		lines.WriteString("#include <" + name + ">\n")
	}
	return lines.String()
}

func (in includes) lacks(name string) bool { return !slices.Contains(in, name) }

// areSlow reports whether there is a header of C++'s own. C's take less time to read than to load precompiled.
func (in includes) areSlow() bool {
	return slices.ContainsFunc(in, func(name string) bool {
		isFromC := strings.HasSuffix(name, ".h") || name[0] == 'c'
		return !isFromC || slices.Contains([]string{"bits/stdc++.h", "cmath", "math.h", "chrono", "complex"}, name)
	})
}
