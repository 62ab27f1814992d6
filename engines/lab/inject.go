package lab

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Students' one-line bugs are scarce, and their programs that build are plentiful, so bugs are injected into those.
const (
	shortInjected = 1000
	// Longer programs cost the backbone more, so they are fewer.
	longInjected   = 200
	maxShortTokens = 330
	maxLongTokens  = 700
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
	commonFaults = []fault{
		{22, []string{"binary"}, func(c *corruptor, n *syntax.Node) analysis.Edits {
			return when(n.Does("<", "<=", ">", ">="), c.changeOperator(n))
		}},
		{8, []string{"binary", "update", "assign"}, (*corruptor).changeOperator},
		{14, []string{"number"}, (*corruptor).changeNumber},
		{16, []string{"name"}, (*corruptor).rename},
		{14, []string{"binary"}, func(_ *corruptor, n *syntax.Node) analysis.Edits {
			return when(n.Does("+", "-", "&&", "||"), edit(n.Items()[0].End, n.End, ""))
		}},
		{7, []string{"name"}, func(c *corruptor, n *syntax.Node) analysis.Edits {
			isBoundOrIndex := n.Field == "right" && n.Parent.Does("<", "<=") || n.Field == "index"
			return when(isBoundOrIndex, edit(n.End, n.End, pick(c, []string{"-1", "+1"})))
		}},
		{10, []string{"statement", "break"}, func(_ *corruptor, n *syntax.Node) analysis.Edits {
			return when(n.Parent.Is("block"), edit(n.Start, n.End, ""))
		}},
	}
	studentFaults = slices.Concat(commonFaults, []fault{
		{7, []string{"assign"}, func(c *corruptor, n *syntax.Node) analysis.Edits {
			trace := "\nprintf(" + pick(c, []string{`"%d"`, `"%d "`, `"%d\n"`}) + ", " + n.Get("left").Text() + ");"
			isStatement := n.Parent.Is("statement") && n.Parent.Parent.Is("block")
			return when(isStatement, edit(n.Parent.End, n.Parent.End, trace))
		}},
	})
	developerFaults = slices.Concat(commonFaults, []fault{
		{14, []string{"binary"}, func(_ *corruptor, n *syntax.Node) analysis.Edits {
			return when(n.Does("&&", "||", "and", "or"), edit(n.Start, n.Items()[1].Start, ""))
		}},
		{14, []string{"call"}, (*corruptor).callAnother},
		{10, []string{"call"}, (*corruptor).unwrap},
		{5, []string{"true", "false"}, func(_ *corruptor, n *syntax.Node) analysis.Edits {
			opposite := strings.NewReplacer("true", "false", "false", "true", "True", "False", "False", "True")
			return edit(n.Start, n.End, opposite.Replace(n.Text()))
		}},
	})
)

func when(suits bool, edits analysis.Edits) analysis.Edits {
	if !suits {
		return nil
	}
	return edits
}

func (c *corruptor) changeOperator(n *syntax.Node) analysis.Edits {
	operator := n.Operator()
	if otherOperators[operator.Text()] == "" {
		return nil
	}
	return edit(operator.Start, operator.End, pick(c, strings.Fields(otherOperators[operator.Kind])))
}

func (c *corruptor) changeNumber(n *syntax.Node) analysis.Edits {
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
	slices.Sort(others)
	if !ok || own.Role != syntax.Variable || own.At == n.Start || others == nil {
		return nil
	}
	return edit(n.Start, n.End, pick(c, others))
}

// callAnother calls, in place of one function, another that the program calls with as many arguments.
func (c *corruptor) callAnother(n *syntax.Node) analysis.Edits {
	name, given := n.Invocation()
	function := n.Within("function")
	at := slices.IndexFunc(n.Tokens(), func(t syntax.Token) bool { return t.Text == name })
	if function == nil || at < 0 {
		return nil
	}
	var others []string
	for call := range function.All("call") {
		if other, its := call.Invocation(); other != "" && other != name && len(its) == len(given) {
			others = append(others, other)
		}
	}
	if others == nil {
		return nil
	}
	return edit(n.Tokens()[at].Start, n.Tokens()[at].End, pick(c, others))
}

// unwrap uses a call's first argument in place of its result.
func (*corruptor) unwrap(n *syntax.Node) analysis.Edits {
	_, given := n.Invocation()
	if len(given) == 0 || n.Parent.Is("statement") || !given[0].Is("name", "member", "call") {
		return nil
	}
	return edit(n.Start, n.End, given[0].Text())
}

// injectBugs puts one fault each into the courses' fixed programs in the compile sets.
func injectBugs(data string) ([]bug, error) {
	rows, err := readRows(data, "compile")
	if err != nil {
		return nil, err
	}
	slices.SortFunc(rows, func(a, b row) int { return strings.Compare(digest(a.Fixed), digest(b.Fixed)) })
	var short, long []bug
	for _, r := range slices.CompactFunc(rows, func(a, b row) bool { return a.Fixed == b.Fixed }) {
		if !fromCourse(r.Language) {
			continue
		}
		r.Broken = ""
		switch size := len(syntax.Named(r.Language).Lex(r.Fixed)); {
		case size <= maxShortTokens && len(short) < shortInjected:
			short, err = appendInjected(short, r, studentFaults)
		case size > maxShortTokens && size <= maxLongTokens && len(long) < longInjected:
			long, err = appendInjected(long, r, studentFaults)
		}
		if err != nil {
			return nil, err
		}
	}
	return append(short, long...), nil
}

// appendInjected adds a row's fixed program with one fault in it, unless the fault that was drawn has no place there.
func appendInjected(bugs []bug, r row, faults []fault) (_ []bug, err error) {
	r.Buggy, err = inject(syntax.Named(r.Language), r.Fixed, faults)
	if err != nil {
		return nil, err
	}
	return appendBug(bugs, r, injected)
}

// inject puts one fault into a program. The same program always gets the same fault.
func inject(language *syntax.Language, text string, faults []fault) (string, error) {
	file, err := language.Parse(text)
	if err != nil {
		return "", err
	}
	root, err := file.Tree()
	if err != nil {
		return "", err
	}
	c := &corruptor{file, rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(text))), 0))}
	var weighted []fault
	for _, f := range faults {
		weighted = append(weighted, slices.Repeat([]fault{f}, f.weight)...)
	}
	f := pick(c, weighted)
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
