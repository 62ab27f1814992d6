package cpp

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// This file writes the types in a compiler's message as a person would.

var (
	innerNamespace = regexp.MustCompile(`\b(?:__cxx11|__1|__ndk1|__debug|_V2)::|\[abi:\w+\]`)
	// escaped is how gcc writes an accented letter of a name, in the locale that darn gives it.
	escaped = regexp.MustCompile(`\\U[\da-f]{8}`)
	// expression is what gcc adds to an error about an operator, often from the library's own code.
	expression   = regexp.MustCompile(`^((?:.*: )?(?:no match|ambiguous overload) for '[^']+') in '.*'( \(operand type)`)
	with         = regexp.MustCompile(` \[with ((?:[^\[\]]|\[[^\[\]]*\])*)\]`)
	binding      = regexp.MustCompile(`(?:^|; )(_[A-Z]\w*) = ([^;]*)`)
	reservedName = regexp.MustCompile(`\b_[A-Z]\w*`)
	// defaulted opens an argument of a container that nobody writes.
	defaulted = regexp.MustCompile(`, ?(?:std::)?(?:allocator|char_traits|less|hash|equal_to|default_delete)<`)
	basic     = regexp.MustCompile(`(?:std::)?basic_(\w+)<char>`)
	iterator  = regexp.MustCompile(`(?:__gnu_cxx::)?__normal_iterator<(const )?[^,]*(?:<[^<>]*>)?[^,]*\* ?(?:const)?, `)
	ofList    = regexp.MustCompile(`(?:std::)?(?:_List_(?:const_)?iterator|__list_iterator)<([^<>,]+)(?:, void \*)?>`)
	wrapped   = regexp.MustCompile(`(?:std::)?__wrap_iter<(?:const )?([^*]+?) ?\*>`) // libc++'s
	element   = regexp.MustCompile(`(?:__gnu_cxx::)?__alloc_traits<std::allocator<(.+?)>, .+?>::value_type`)
	aka       = regexp.MustCompile(`'([^']*)' [{(]aka '([^']*)'[})]`)
	oldAka    = regexp.MustCompile(`'([^']*) \{aka ([^']*)\}'`) // before gcc 8
	// unwritten matches a name for a type that only the library's own code would use.
	unwritten = regexp.MustCompile(`__|\b_[A-Z]|(?:\b(?:value|mapped|key|element)_type|reference|pointer)\b|^typename `)
	standard  = regexp.MustCompile(`(?:did you mean ')?\bstd::(\w+)`)
	usingAll  = regexp.MustCompile(`\busing\s+namespace\s+std\b`)
)

// reword simplifies the types in a message about a text.
func reword(message, text string) string {
	message = escaped.ReplaceAllStringFunc(message, func(escape string) string {
		letter, err := strconv.Unquote(`"` + escape + `"`)
		if err != nil || !unicode.IsLetter([]rune(letter)[0]) {
			return escape
		}
		return letter
	})
	message = innerNamespace.ReplaceAllString(message, "")
	message = expression.ReplaceAllString(message, "$1$2")
	message = substitute(message)
	message = oldAka.ReplaceAllString(message, "'$1' {aka '$2'}")
	message = aka.ReplaceAllStringFunc(message, func(both string) string {
		names := aka.FindStringSubmatch(both)
		if unwritten.MatchString(names[1]) && !unwritten.MatchString(names[2]) {
			return "'" + names[2] + "'"
		}
		return "'" + names[1] + "'"
	})
	message = element.ReplaceAllString(message, "$1")
	for strings.Contains(message, "> >") {
		message = strings.ReplaceAll(message, "> >", ">>")
	}
	message = withoutDefaults(message)
	message = basic.ReplaceAllString(message, "std::$1")
	message = wrapped.ReplaceAllString(nameIterators(message), "std::vector<$1>::iterator")
	message = ofList.ReplaceAllString(message, "std::list<$1>::iterator")
	return unqualify(message, text)
}

// substitute puts the arguments of the library's templates in place of their parameters, which gcc lists apart.
func substitute(message string) string {
	values := map[string]string{}
	for _, list := range with.FindAllStringSubmatch(message, -1) {
		for _, pair := range binding.FindAllStringSubmatch(list[1], -1) {
			values[pair[1]] = pair[2]
		}
	}
	if len(values) == 0 {
		return message
	}
	return reservedName.ReplaceAllStringFunc(with.ReplaceAllString(message, ""), func(name string) string {
		if value, ok := values[name]; ok {
			return value
		}
		return name
	})
}

// closing returns the index of the ">" that closes the "<" before a text, or -1.
func closing(text string) int {
	depth := 1
	for i := range len(text) {
		switch text[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

// withoutDefaults removes the last arguments of templates where they are the usual ones.
func withoutDefaults(message string) string {
	all := defaulted.FindAllStringIndex(message, -1)
	for i := len(all) - 1; i >= 0; i-- {
		start, inside := all[i][0], all[i][1]
		end := closing(message[inside:])
		if rest := strings.TrimLeft(message[inside+end+1:], " "); end >= 0 && strings.HasPrefix(rest, ">") {
			message = message[:start] + rest
		}
	}
	return message
}

// nameIterators gives the iterators of libstdc++'s vector and string the names that a program has for them.
func nameIterators(message string) string {
	for {
		match := iterator.FindStringSubmatchIndex(message)
		if match == nil {
			return message
		}
		rest := message[match[1]:]
		end := closing(rest)
		if end < 0 {
			return message
		}
		name := "::iterator"
		if match[2] >= 0 {
			name = "::const_iterator"
		}
		message = message[:match[0]] + strings.TrimSpace(rest[:end]) + name + rest[end+1:]
	}
}

// unqualify drops the "std::" of each name that the text can use without it, unless the text has it too.
func unqualify(message, text string) string {
	if !strings.Contains(message, "std::") {
		return message
	}
	usesAll := usingAll.MatchString(text)
	return standard.ReplaceAllStringFunc(message, func(name string) string {
		bare, isType := strings.CutPrefix(name, "std::")
		if isType && (strings.Contains(text, "using "+name+";") || usesAll && !strings.Contains(text, name)) {
			return bare
		}
		return name
	})
}
