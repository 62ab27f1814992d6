package syntax

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"darn/analysis"
)

func TestCPlusPlusTokens(t *testing.T) {
	for text, want := range map[string]string{
		"std::map<int, vector<int>> m;":       "std :: map < int , vector < int > > m ;",
		"int n = 1'000'000 >> 0b11;":          "int n = 1'000'000 >> 0b11 ;",
		"auto s = R\"(a \"b\"\n// c)\";":      "auto s = R\"(a \"b\"\n// c)\" ;",
		`auto s = R"x(a)")x";`:                `auto s = R"x(a)")x" ;`,
		"bool b = (set < 3) == (n >> 1 > 0);": "bool b = ( set < 3 ) == ( n >> 1 > 0 ) ;",
	} {
		for how, tokens := range map[string][]Token{"parsed": parse(t, "cpp", text).Tokens, "lexed": Named("cpp").Lex(text)} {
			if got := strings.Join(Texts(tokens), " "); got != want {
				t.Errorf("%s:\n got %s\nwant %s", how, got, want)
			}
		}
	}
}

func TestCPlusPlusFormat(t *testing.T) {
	for _, want := range []string{
		"std::vector<std::pair<int, int>> v(n, {0, 1});", "Box<int>::Side s = static_cast<double>(a) < b;",
		"void f(const vector<int> &v);", "int n = a > b >> 1;",
	} {
		if got := Format(parse(t, "cpp", want).Tokens); strings.NewReplacer("{ ", "{", " }", "}").Replace(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

const shapes = `#include <vector>
using namespace std;
using Sizes = vector<int>;
namespace art { int made; }
class Shape {
public:
	Shape(int sides) : sides(sides) {}
	virtual ~Shape();
	virtual double area() const = 0;
	int count() { /* inline */ return sides; }
	bool operator<(const Shape &other) const;
	friend void show(const Shape &);
protected:
	int sides;
	static int all;
};
int Shape::all = 0;
struct Square : public Shape { double area() const; std::string name; };
double Square::area() const { double sides = 4; /* method */ return sides; }
template <typename T> T larger(T a, T b = T()) { /* template */ return a; }
int main() {
	int n = 3;
	vector<vector<double>> grid(n, vector<double>(n)), other(n * n);
	Shape *shape(), *first;
	for (const auto &[key, value] : pairs) { /* each */ }
	auto twice = [&](char c) { /* lambda */ };
	try { throw n; } catch (const exception &e) { /* catch */ }
	/* end */
}`

func TestCPlusPlusScopes(t *testing.T) {
	file := parse(t, "cpp", shapes)
	if len(file.Unparsed)+len(file.Missing) > 0 {
		t.Fatalf("unparsed %v, missing %v", file.Unparsed, file.Missing)
	}
	at := func(marker string) map[string]Symbol {
		start := strings.Index(shapes, "/* "+marker)
		return file.Visible(analysis.Span{Start: start, End: start})
	}
	const atEnd = "[.all .area .count .name .sides Shape Sizes Square first grid larger made main n other shape show twice]"
	if got := fmt.Sprint(slices.Sorted(maps.Keys(at("end")))); got != atEnd {
		t.Errorf("visible at the end: %s", got)
	}
	for _, c := range []struct {
		marker, name string
		want         Symbol
	}{
		{"inline", "sides", Symbol{Role: Member, Type: "int", Written: "int", Owner: "Shape", Defined: true}},
		{"inline", "all", Symbol{Role: Member, Type: "int", Written: "int", Owner: "Shape", Defined: true}},
		{"method", "count", Symbol{Role: Function, Type: "int", Written: "int", Owner: "Shape", Defined: true}},
		{"method", "name", Symbol{Role: Member, Type: "String", Written: "std::string", Owner: "Square", Defined: true}},
		{"method", "sides", Symbol{Type: "float", Written: "double", Defined: true}},
		{"template", "T", Symbol{Role: TypeName, Defined: true}},
		{"template", "b", Symbol{Type: "struct", Written: "T", Defined: true}},
		{"each", "value", Symbol{Type: "struct", Written: "const auto&", Defined: true}},
		{"lambda", "c", Symbol{Type: "char", Written: "char", Defined: true}},
		{"catch", "e", Symbol{Type: "struct", Written: "const exception&", Defined: true}},
		{"end", "grid", Symbol{Type: "float**", Written: "vector<vector<double>>", Defined: true}},
		{"end", "other", Symbol{Type: "float**", Written: "vector<vector<double>>", Defined: true}},
		{"end", "shape", Symbol{Role: Function, Type: "struct*", Written: "Shape*"}},
	} {
		got := at(c.marker)[c.name]
		c.want.Name, c.want.At, c.want.Scope = c.name, got.At, got.Scope
		if got != c.want {
			t.Errorf("%s at %s: got %+v", c.name, c.marker, got)
		}
	}
	if label, member := file.Code[5], file.Code[6]; label.Depth != 0 || member.Depth != 1 {
		t.Errorf("the label is at depth %d, and the member at %d", label.Depth, member.Depth)
	}
}

// outline writes a node's kind, and its children's with their fields.
func outline(n *Node) string {
	var parts []string
	if n.Operator() != nil {
		parts = append(parts, n.Operator().Kind)
	}
	for _, child := range n.Children {
		parts = append(parts, strings.TrimPrefix(child.Field+":", ":")+outline(child))
	}
	if len(parts) == 0 {
		return n.Kind
	}
	return n.Kind + "(" + strings.Join(parts, " ") + ")"
}

func treeOf(t *testing.T, language, text string) *Node {
	root, err := parse(t, language, text).Tree()
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestCPlusPlusTrees(t *testing.T) {
	statement := func(language, text string) string {
		body := treeOf(t, language, "void f(int n, int m) { "+text+" }").Item(0).Get("body")
		return strings.ReplaceAll(outline(body.Item(0)), "parentheses(value:", "parentheses(")
	}
	for _, text := range []string{"if (a[n][m + 1] > 0) n++; else g(&n);", "while (n < m || m > -n) p->x = 1;"} {
		if got, want := statement("cpp", text), statement("c", text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"Row r(n);":         "declaration(type:type_identifier declarator:variable(declarator:name value:argument_list(name)))",
		"for (T &x : v) {}": "each(type:type_identifier left:reference_declarator(declarator:name) right:name body:block)",
		"n and not m;":      "statement(binary(&& left:name right:unary(! argument:name)))",
	} {
		if got := statement("cpp", text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
	var names []string
	for n := range treeOf(t, "cpp", shapes+"\nint &last() { return std::max<int>(v.size(), a::b::c()); }").All("function", "call") {
		names = append(names, n.Name())
	}
	if got := strings.Join(names, " "); got != "Shape area count area larger T main vector last max size c" {
		t.Errorf("the functions and calls are %s", got)
	}
}
