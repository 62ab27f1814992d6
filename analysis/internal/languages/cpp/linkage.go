package cpp

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/internal/languages/c"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// linkageOf joins files as C does, and also by the methods and operators that one declares and another defines.
func linkageOf(d c.Driver) *runner.Linkage {
	asInC := d.Linkage()
	return &runner.Linkage{
		Provides: func(s runner.Source) []string {
			return append(asInC.Provides(s), keys(s.File, exported(d, s), linkName)...)
		},
		Needs: func(s runner.Source) []string {
			names := append(asInC.Needs(s), keys(s.File, promised(s.File), linkName)...)
			if d.IsHeader(s.Path) {
				names = append(names, s.Stem()) // which prefers the source of that name to a copy of it
			}
			return names
		},
		Claims: func(s runner.Source) []string {
			mayRepeat := func(symbol syntax.Symbol) bool { return isTemplate(s.File, symbol) }
			symbols := slices.DeleteFunc(exported(d, s), mayRepeat)
			return append(keys(s.File, symbols, signature), s.Path)
		},
	}
}

func keys(file *syntax.File, symbols []syntax.Symbol, key func(*syntax.File, syntax.Symbol) string) (all []string) {
	for _, s := range symbols {
		all = append(all, key(file, s))
	}
	return all
}

// promised returns what a file declares without defining it there and then.
func promised(file *syntax.File) []syntax.Symbol {
	return slices.DeleteFunc(slices.Clone(file.Symbols), func(s syntax.Symbol) bool { return s.Defined })
}

// exported returns the definitions that other files can use.
func exported(d c.Driver, source runner.Source) (symbols []syntax.Symbol) {
	if d.IsHeader(source.Path) {
		return nil
	}
	file := source.File
	for _, s := range file.Symbols {
		isOutOfClass := s.Owner != "" && slices.Contains(before(file, s), "::")
		isGlobal := s.Owner == "" && s.Role <= syntax.Function && s.Scope.End == len(file.Text)
		isConstant := s.Role == syntax.Variable && strings.HasPrefix(s.Written, "const")
		isPrivate := isConstant || hasWord(file, s, "static", "inline")
		if s.Defined && (isOutOfClass || isGlobal) && !isPrivate {
			symbols = append(symbols, s)
		}
	}
	return symbols
}

// before returns the tokens of a declaration that come before its name.
func before(file *syntax.File, s syntax.Symbol) []string {
	end := file.TokenFrom(s.At)
	start := end
	for start > 0 && !strings.Contains("; { } :", file.Tokens[start-1].Text) {
		start--
	}
	return syntax.Texts(file.Tokens[start:end])
}

func hasWord(file *syntax.File, s syntax.Symbol, words ...string) bool {
	return slices.ContainsFunc(before(file, s), func(word string) bool { return slices.Contains(words, word) })
}

func isTemplate(file *syntax.File, s syntax.Symbol) bool { return hasWord(file, s, "template") }

// home returns a symbol's class, or else its namespace. Before a "::" the two look the same.
func home(s syntax.Symbol) string { return cmp.Or(s.Owner, s.Namespace) }

// qualified returns a symbol's name with its home.
func qualified(s syntax.Symbol) string {
	if home(s) == "" {
		return s.Name
	}
	return home(s) + "::" + s.Name
}

func isOperator(s syntax.Symbol) bool {
	sign, ok := strings.CutPrefix(s.Name, "operator")
	return ok && sign != "" && strings.Contains(" <>=!+-*/%&|^[(,~", sign[:1])
}

// linkName is that by which files find each other. Many files define the same operator, each for its own class.
func linkName(file *syntax.File, s syntax.Symbol) string {
	if isOperator(s) && s.Owner == "" {
		return signature(file, s)
	}
	return qualified(s)
}

// signature adds the types of a function's parameters to its qualified name. Two ways to spell a type may give two
// signatures, so only the linker can say that a definition is missing.
func signature(file *syntax.File, s syntax.Symbol) string {
	if s.Role != syntax.Function {
		return qualified(s)
	}
	isParameter := func(t syntax.Token) bool {
		byPlace := func(s syntax.Symbol, at int) int { return s.At - at }
		_, found := slices.BinarySearchFunc(file.Symbols, t.Start, byPlace)
		return found
	}
	var types []string
	depth, inDefault := 0, false
	for _, t := range file.Tokens[file.TokenFrom(s.At):] {
		depth += syntax.Opens(t.Text)
		inDefault = t.Text == "=" && depth == 1 || inDefault && depth > 0 && (t.Text != "," || depth > 1)
		if depth > 0 && !inDefault && !isParameter(t) && t.Text != "std" && t.Text != "::" {
			types = append(types, t.Text)
		}
		if depth == 0 && t.Text == ")" {
			break
		}
	}
	return qualified(s) + strings.Join(types, " ")
}
