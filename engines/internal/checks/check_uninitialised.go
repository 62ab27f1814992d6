package checks

import (
	"slices"
	"strings"
)

// Only a read that comes before any possible write counts. Compilers' "may be used" warnings mostly fall on programs that work.
var uninitialised = check{
	code: "uninitialised", at: []string{"declaration"},
	look: func(s *scene, n *node) *Finding {
		if n.Has("storage_class_specifier") || n.Within("function") == nil {
			return nil
		}
		for _, name := range n.Items() {
			v := s.local(name)
			if v == nil || v.declared != name || len(v.mentions) < 2 || !slices.Contains(numeric, s.typeOf(name)) {
				continue
			}
			if use := v.mentions[1]; s.readsFirst(v, use) {
				if len(v.writes) == 0 && s.typeOf(name) == "int" && strings.Contains(s.Text, "<stdio.h>") {
					statement := use
					for statement.Parent != n.Parent && statement.Parent != v.scope {
						statement = statement.Parent
					}
					return found(use, "%s is never given a value.", name).
						patch(before(statement, `scanf("%d", &`+name.Text()+");"+s.gap(statement))).titled("Read %s first", name).patch(after(name, " = 0"))
				}
				start := " = 0"
				if operator, _ := accumulates(use); operator == "*" {
					start = " = 1"
				}
				return found(name, "%s is used on line %d before it has been given a value.", name, use.Line()+1).patch(after(name, start))
			}
		}
		return nil
	},
	c: []string{
		`int total«→ = 0»; for (i = 0; i < n; i++) total += i;`,
		`int product«→ = 1»; for (i = 1; i < n; i++) product = product * i;`,
		`int k; «→scanf("%d", &k); »sum = k;`,
		`int last; for (i = 0; i < n; i++) { if (i > 0) sum += last; last = i; }`,
		"#define SET(v) v = 1\n§int k; SET(k); sum = k;",
	},
}

func (s *scene) readsFirst(v *variable, use *node) bool {
	if v.scope.Has("goto_statement", "preproc_if", "preproc_ifdef", "gnu_asm_expression") || use.Within("sizeof_expression", "array_declarator") != nil || use.Outer().Is("cast") {
		return false
	}
	if call := use.Within("call"); call != nil {
		callee := s.declaration(call.Get("function"))
		if strings.HasSuffix(call.Name(), "scanf") || call.Name() != "printf" && !callee.Within("function_declarator").Holds(callee) {
			return false
		}
	}
	if _, ok := accumulates(use); !ok && changes(use) {
		return false
	}
	// A later write in a loop around the use may still come first.
	for loop := use.Within(loops...); loop != nil; loop = loop.Within(loops...) {
		for _, write := range inside(v.writes, loop.Span) {
			if _, ok := accumulates(write); !ok && (guarded(use, loop) || use.Within(loops...) != loop || loop.Get("update").Holds(use)) {
				return false
			}
		}
	}
	return true
}
