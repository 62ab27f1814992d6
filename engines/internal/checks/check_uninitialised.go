package checks

import (
	"slices"
	"strings"
)

// Only a read that comes before any possible write counts. Compilers' "may be used" warnings mostly fall on
// programs that work.
var uninitialised = check{
	code: "uninitialised",
	at:   []string{"declaration"},
	look: func(p *Pass, n *node) *Finding {
		if n.Has("storage_class_specifier") || n.Within("function") == nil || n.Get("value") != nil {
			return nil
		}
		for _, name := range n.Items() {
			v := p.local(name)
			if v == nil || v.declared != name || len(v.mentions) < 2 || !isNumeric(p.TypeOf(name)) {
				continue
			}
			use := v.mentions[1]
			if input, _ := p.inputReadLater(use.Within("variable", "assign")); input != nil {
				continue // computed-early knows better
			}
			if p.surelyReads(use) && surelyComesFirst(use, v) {
				return p.unsetRead(v, use)
			}
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`int total«→ = 0»; for (i = 0; i < n; i++) total += i;`,
			`int product«→ = 1»; for (i = 1; i < n; i++) product = product * i;`,
			`int k; «→scanf("%d", &k); »sum = k;`,
			`int last; for (i = 0; i < n; i++) { if (i > 0) sum += last; last = i; }`,
			"#define SET(v) v = 1\n§int k; SET(k); sum = k;",
		},
		Cpp: []string{
			`int k; «→cin >> k; »cout << k;`,
			`int k; cin >> k; cout << k;`,
			`void ask(int &k) { k = 1; } § int k; ask(k); cout << k;`,
			`int k; int &same = k; same = 1; cout << k;`,
			`int k; auto show = [&] { cout << k; }; k = 1; show();`,
			`if (int k = n) cout << k;`,
		},
	},
}

// unsetRead words the finding for a variable that is read before it has a value.
func (p *Pass) unsetRead(v *variable, use *node) *Finding {
	name := v.declared
	if read := p.readingOf(name); len(v.writes) == 0 && read != "" {
		block := name.Within("declaration").Parent
		statement := use
		for statement.Parent != block && statement.Parent != v.scope {
			statement = statement.Parent
		}
		return found(use, "%s is never given a value.", name).
			patch(p.insertBefore(statement, read)).titled("Read %s first", name).
			patch(after(name, " = 0"))
	}
	start := " = 0"
	if accumulation(use) == "*" {
		start = " = 1"
	}
	return found(name, "%s is used on line %d before it has been given a value.", name, use.Line()+1).
		patch(after(name, start))
}

// readingOf returns a statement that reads a variable as the program reads others, or "".
func (p *Pass) readingOf(name *node) string {
	switch {
	case p.inputStream() != "" && !p.hasText("scanf"):
		return p.inputStream() + " >> " + name.Text() + ";"
	case p.TypeOf(name) == "int" && p.hasText("<stdio.h>"):
		return `scanf("%d", &` + name.Text() + ");"
	}
	return ""
}

// surelyReads reports whether a mention needs its variable's value.
func (p *Pass) surelyReads(use *node) bool {
	if use.Within("sizeof_expression", "array_declarator") != nil || use.Outer().Is("cast") {
		return false
	}
	if call := use.Within("call"); call != nil {
		// What is not a known function may be a macro that sets its argument.
		callee := p.declaration(call.Get("function"))
		known := call.Name() == "printf" || callee.Within("function_declarator").Holds(callee)
		if !known || strings.HasSuffix(call.Name(), "scanf") {
			return false
		}
	}
	return !p.mayChange(use) || !setsAfresh(use)
}

// surelyComesFirst reports whether the first use of a variable in the text must also run before any write.
func surelyComesFirst(use *node, v *variable) bool {
	if v.scope.Has("goto_statement", "preproc_if", "preproc_ifdef", "gnu_asm_expression") {
		return false
	}
	// A later write in a loop around the use may still come first.
	for loop := use.Within(loops...); loop != nil; loop = loop.Within(loops...) {
		delayed := mayBeSkipped(use, loop) || use.Within(loops...) != loop || loop.Get("update").Holds(use)
		if delayed && slices.ContainsFunc(inside(v.writes, loop.Span), setsAfresh) {
			return false
		}
	}
	return true
}
