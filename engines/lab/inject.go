package lab

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Students' one-line bugs in C are scarce, and their programs that build are not.
const (
	injectedBugs = 1000
	// maxInjectedTokens keeps the export short.
	maxInjectedTokens = 330
)

// fault is a way to put a logic mistake into a program. The weights follow the students' fixes, roughly.
type fault struct {
	weight int
	kinds  []string
	make   func(c *corruptor, n *syntax.Node) analysis.Edits // nil if the node does not suit
}

var (
	otherOperators = map[string]string{
		"<": "<= <= >", "<=": "< < ==", ">": ">= >= <", ">=": "> > <=", "==": "!= <= >=", "!=": "== >",
		"&&": "||", "||": "&&", "+": "-", "-": "+", "/": "% *", "%": "/", "++": "--", "--": "++", "+=": "=",
	}
	faults = []fault{
		{22, []string{"binary"}, func(c *corruptor, n *syntax.Node) analysis.Edits {
			return when(n.Does("<", "<=", ">", ">="), c.reoperate(n))
		}},
		{8, []string{"binary", "update", "assign"}, (*corruptor).reoperate},
		{14, []string{"number"}, (*corruptor).renumber},
		{16, []string{"name"}, (*corruptor).rename},
		{14, []string{"binary"}, func(_ *corruptor, n *syntax.Node) analysis.Edits {
			return when(n.Does("+", "-", "&&", "||"), edit(n.Items()[0].End, n.End, ""))
		}},
		{7, []string{"name"}, func(c *corruptor, n *syntax.Node) analysis.Edits {
			return when(n.Field == "right" && n.Parent.Does("<", "<=") || n.Field == "index", edit(n.End, n.End, pick(c, []string{"-1", "+1"})))
		}},
		{10, []string{"statement", "break"}, func(_ *corruptor, n *syntax.Node) analysis.Edits {
			return when(n.Parent.Is("block"), edit(n.Start, n.End, ""))
		}},
		{7, []string{"assign"}, func(c *corruptor, n *syntax.Node) analysis.Edits {
			trace := "\nprintf(" + pick(c, []string{`"%d"`, `"%d "`, `"%d\n"`}) + ", " + n.Get("left").Text() + ");"
			return when(n.Parent.Is("statement") && n.Parent.Parent.Is("block"), edit(n.Parent.End, n.Parent.End, trace))
		}},
	}
)

func when(suits bool, edits analysis.Edits) analysis.Edits {
	if !suits {
		return nil
	}
	return edits
}

func (c *corruptor) reoperate(n *syntax.Node) analysis.Edits {
	operator := n.Operator()
	if otherOperators[operator.Text()] == "" {
		return nil
	}
	return edit(operator.Start, operator.End, pick(c, strings.Fields(otherOperators[operator.Kind])))
}

func (c *corruptor) renumber(n *syntax.Node) analysis.Edits {
	others := map[string][]string{"0": {"1"}, "1": {"0", "0", "2"}, "2": {"1", "3"}}[n.Text()]
	if others == nil || n.Parent.Is("return") && n.Within("function").Name() == "main" {
		return nil
	}
	return edit(n.Start, n.End, pick(c, others))
}

func (c *corruptor) rename(n *syntax.Node) analysis.Edits {
	visible := c.file.Visible(n.Span)
	own, ok := visible[n.Text()]
	var others []string
	for name, s := range visible {
		if s.Role == syntax.Variable && s.Type == own.Type && name != own.Name {
			others = append(others, name)
		}
	}
	if slices.Sort(others); !ok || own.Role != syntax.Variable || own.At == n.Start || others == nil {
		return nil
	}
	return edit(n.Start, n.End, pick(c, others))
}

// injectBugs puts one fault each into the fixed C programs of the compile sets.
func injectBugs(data string) (bugs []bug, err error) {
	rows, err := readRows(data, "compile")
	if err != nil {
		return nil, err
	}
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(digest(a.Fixed), digest(b.Fixed)) })
	for _, r := range slices.CompactFunc(rows, func(a, b row) bool { return a.Fixed == b.Fixed }) {
		if r.Language != "c" || len(bugs) == injectedBugs {
			continue
		}
		if r.Broken = ""; len(syntax.C.Lex(r.Fixed)) > maxInjectedTokens {
			continue
		}
		if r.Buggy, err = inject(r.Fixed); err != nil {
			return nil, err
		}
		p, err := r.parse()
		if err != nil {
			return nil, err
		}
		if b, ok := asBug(r, p, injected); ok {
			bugs = append(bugs, b)
		}
	}
	return bugs, nil
}

// inject returns the same fault for the same program.
func inject(text string) (string, error) {
	file, err := syntax.C.Parse(text)
	if err != nil {
		return "", err
	}
	root, err := file.Tree()
	if err != nil {
		return "", err
	}
	c := &corruptor{file, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(text))), 0))}
	var urn []fault
	for _, f := range faults {
		urn = append(urn, slices.Repeat([]fault{f}, f.weight)...)
	}
	f := pick(c, urn)
	var ways []analysis.Edits
	for n := range root.All(f.kinds...) {
		if edits := f.make(c, n); edits != nil {
			ways = append(ways, edits)
		}
	}
	if ways == nil {
		return text, nil
	}
	return pick(c, ways).Apply(text), nil
}
