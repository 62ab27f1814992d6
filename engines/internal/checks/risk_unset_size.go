package checks

import "slices"

// Such a program often works, because the leftover value happens to be large enough.
var unsetSize = check{
	code: "unset-size", risk: true, at: []string{"array_declarator"},
	look: func(s *scene, n *node) *Finding {
		size := n.Get("size")
		v := s.local(size)
		if v == nil || !n.Parent.Is("declaration") || !v.declared.Parent.Is("declaration") || v.mentions[1] != size ||
			v.declared.Parent.Has("storage_class_specifier") || n.Within(loops...) != nil {
			return nil
		}
		f := found(n, "%s has no value yet, so this array's size is a matter of chance.", size)
		array := s.variables[n.Get("declarator")]
		if len(v.writes) == 0 || array == nil {
			return f
		}
		setting, declaration := v.writes[0].Within("statement"), n.Parent
		if setting == nil || setting.Parent != declaration.Parent || slices.ContainsFunc(array.mentions[1:], func(m *node) bool { return m.Start < setting.End }) {
			return f
		}
		removal := s.remove(declaration)
		if previous := n.Sibling(-1); previous.Field == "declarator" {
			removal = between(previous.End, n.End, "")
		} else if next := n.Sibling(1); next != nil {
			removal = between(n.Start, next.Start, "")
		}
		moved := s.Text[declaration.Start:declaration.Get("type").End] + " " + n.Text() + ";"
		return f.patch(removal, after(setting, s.gap(setting)+moved)).titled("Declare %s once %s is set", n, size)
	},
	c: []string{
		`int k«, b[k]→»; scanf("%d", &k);«→ int b[k];» b[0] = 1;`,
		"int k;«\nint b[k];→»\nk = n;«→\nint b[k];»",
		`int k = n, b[k];`,
	},
}
