package checks

import "fmt"

// In Java two variables may be compared for identity on purpose, so one side must be a literal or fresh text.
var stringComparison = check{
	code: "string-comparison",
	at:   []string{"binary"},
	look: func(p *Pass, n *node) *Finding {
		left, right := sides(n)
		if !n.Does("==", "!=") || p.TypeOf(left) != p.traits.StringType && !p.comparesResult(left, right) {
			return nil
		}
		f := found(n, "'%s' compares where two strings are stored, and not their text.", n.Operator().Kind)
		switch p.traits.StringsCompare {
		case ByStrcmp:
			bothArrays := p.capacity(left) != nil && p.capacity(right) != nil
			if right.Is("string") || bothArrays {
				comparison := fmt.Sprintf("strcmp(%s, %s) %s 0", left.Text(), right.Text(), n.Operator().Kind)
				return f.patch(p.including("string.h", replace(n, comparison))...)
			}
		case ByEqualsMethod:
			bothStrings := p.TypeOf(right) == p.TypeOf(left)
			if bothStrings && p.comparesText(left, right) || p.comparesResult(left, right) {
				return f.patch(compareByEquals(n))
			}
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`if («s == "yes"→strcmp(s, "yes") == 0») sum++;`,
			`char *p = s; if (p == s) sum++;`,
		},
		Java: []string{
			`if («s != "yes"→!s.equals("yes")») sum++;`,
			`String ask() { return new Scanner("").next(); } § ok = «ask() == s→ask().equals(s)»;`,
			`ok = «s == in.next()→s.equals(in.next())»;`,
			`ok = «Thread.currentThread().getName() == "a"→Thread.currentThread().getName().equals("a")»;`,
			`String answer() { return "a"; } § ok = answer() == "a";`,
			`if (s == null) sum++;`,
			`String t = "a"; § if (t == "a") sum++;`,
		},
	},
}

// comparesText reports whether a comparison of two string objects must be meant to be of their texts.
func (p *Pass) comparesText(left, right *node) bool {
	if p.isFresh(left) || p.isFresh(right) {
		return true
	}
	// Equal literals are one object, so a variable that only ever holds literals compares as it should.
	v := p.variables[left]
	onlyLiterals := v != nil && every(v.writes, func(write *node) bool { return valueOf(write).Is("string") })
	return right.Is("string") && !onlyLiterals && !left.Is("binary", "index", "call")
}

// comparesResult reports whether a string is compared with a call's result, which must be a string too if it builds.
func (p *Pass) comparesResult(left, right *node) bool {
	isString := func(n *node) bool { return p.TypeOf(n) == p.traits.StringType }
	return p.traits.StringsCompare == ByEqualsMethod &&
		(p.isFresh(left) && isString(right) || p.isFresh(right) && isString(left))
}

// isFresh reports whether a value comes from a call that may make a new string.
func (p *Pass) isFresh(n *node) bool {
	call := n
	if !call.Is("call") {
		call = p.onlyValue(n)
	}
	if !call.Is("call") || call.Name() == "intern" {
		return false
	}
	method := p.root.Find(func(f *node) bool { return f.Is("function") && f.Name() == call.Name() })
	isLiteral := func(value *node) bool {
		return value.Is("string") || value.Is("choice") && value.Item(1).Is("string") && value.Item(2).Is("string")
	}
	return method == nil || method.Find(func(r *node) bool { return r.Is("return") && !isLiteral(r.Item(0)) }) != nil
}
