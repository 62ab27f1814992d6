// Package cppgrammar says how to read C++. Code that is also C gets the tree that C would give it.
package cppgrammar

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	parser "github.com/smacker/go-tree-sitter/cpp"

	"darn/analysis/internal/grammar"
	"darn/analysis/internal/languages/c/cgrammar"
)

var c = cgrammar.Grammar

const (
	// A pattern cannot say that a raw string's two delimiters are the same. The parser can, where the code parses.
	rawString = `(?:u8|[uUL])?R"(?:\((?s:.*?)\)|\w+\((?s:.*?)\)\w+)"`
	// number matches those that C lacks: in binary, or with separators.
	number = `(?:0[xX][\da-fA-F]+(?:'[\da-fA-F]+)+|0[bB][01]+(?:'[01]+)*|` +
		`\d+(?:'\d+)+(?:\.\d*)?(?:[eE][-+]?\d+)?)[uUlLfF]*`
)

// Grammar describes the trees that tree-sitter makes of C++.
var Grammar = grammar.Grammar{
	Name:        "cpp",
	LineComment: "//",
	Library: slices.Concat(c.Library, strings.Fields(`std iostream iomanip algorithm cmath cstdio cstdlib cstring
		cout cin cerr endl getline vector map set pair queue stack nullptr size length empty begin end push_back
		pop_back push pop top front back insert erase find substr first second sort swap min max to_string stoi
		fixed setprecision setw`)),
	HasHeaders: true,
	Sample:     "#include <cstdio>\nint main() { return 0; }\n",

	Extensions:   []string{".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".tpp"},
	SharedHeader: ".h",
	Telltale: regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*(?:class\s+\w+\s*[:{]|namespace\s+\w+\s*\{|` +
		`using\s+namespace\s+\w+;|` +
		`template\s*<|(?:public|private):\s*$|#\s*include\s*<[a-z_]+>|[\w &*(,<]*\bstd::\w)`),

	Parser: parser.GetLanguage(),
	Lexeme: grammar.Lexeme(grammar.SlashComments, rawString, grammar.Quoted, number,
		grammar.Words, `::|<=>`, grammar.Operators),
	Keywords: grammar.Set(`alignas alignof and auto bool break case catch char class const const_cast constexpr continue
		decltype default delete do double dynamic_cast else enum explicit extern float for friend goto if inline int
		long mutable namespace new noexcept not operator or private protected public register reinterpret_cast return
		short signed sizeof static static_assert static_cast struct switch template this throw try typedef typeid
		typename union unsigned using virtual void volatile while xor`),
	Literals:  with(c.Literals, grammar.Set("raw_string_literal")),
	Blocks:    c.Blocks,
	Outdented: grammar.Set("access_specifier"),
	Scopes: with(c.Scopes, grammar.Set(`for_range_loop if_statement while_statement switch_statement catch_clause
		lambda_expression template_declaration`)),
	Statements: with(c.Statements, map[string]grammar.Statement{
		"using_declaration":    grammar.Import,
		"alias_declaration":    grammar.Definition,
		"class_specifier":      grammar.Definition,
		"namespace_definition": grammar.Definition,
		"template_declaration": grammar.Definition,
		"for_range_loop":       grammar.Loop,
		"try_statement":        grammar.Other,
		"throw_statement":      grammar.Jump,
	}),
	Declare:  declare,
	Disguise: disguise,
	Angled:   grammar.Set("template_argument_list template_parameter_list"),
	Templates: grammar.Set(`template vector array deque list map set multimap multiset unordered_map unordered_set pair
		tuple queue stack priority_queue bitset optional function unique_ptr shared_ptr make_unique make_shared
		numeric_limits greater less static_cast dynamic_cast const_cast reinterpret_cast`),
	Kinds: with(c.Kinds, grammar.Renaming(`
		string: raw_string_literal
		parentheses: condition_clause
		each: for_range_loop
		throw: throw_statement
		try: try_statement
		lambda: lambda_expression
		class: class_specifier`)),
	Fields: with(c.Fields, map[string]map[string]string{
		"each":                 grammar.Renaming("left: declarator"),
		"reference_declarator": {"": "declarator"},
	}),
	Dissolved: map[string]string{"subscript_argument_list": "index"},
	Synonyms:  grammar.Renaming("&&: and \n ||: or \n !: not \n !=: not_eq \n ^: xor \n &: bitand \n |: bitor"),
	Closers:   c.Closers,
	Macros:    true,
}

// with returns one of C's tables with more in it.
func with[V any](table, more map[string]V) map[string]V {
	all := maps.Clone(table)
	maps.Copy(all, more)
	return all
}
