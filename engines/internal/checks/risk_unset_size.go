package checks

import "darn/analysis"

// Such a program often works, because the leftover value happens to be large enough.
var unsetSize = check{
	code: "unset-size",
	risk: true,
	at:   []string{"array_declarator"},
	look: func(p *Pass, n *node) *Finding {
		size, declaration := n.Get("size"), n.Parent
		v := p.local(size)
		if v == nil || !declaration.Is("declaration") || n.Within(loops...) != nil {
			return nil
		}
		startsUnset := v.declared.Parent.Is("declaration") && !v.declared.Parent.Has("storage_class_specifier")
		if !startsUnset || v.mentions[1] != size {
			return nil
		}
		if input, _ := p.inputReadLater(n); input != nil {
			return nil // computed-early marks it
		}
		f := found(n, "%s has no value yet, so this array's size is a matter of chance.", size)
		array := p.variables[n.Get("declarator")]
		if len(v.writes) == 0 || array == nil {
			return f
		}
		setting := v.writes[0].Within("statement")
		if setting == nil || setting.Parent != declaration.Parent {
			return f
		}
		if !every(array.mentions[1:], func(m *node) bool { return m.Start >= setting.End }) {
			return f // the array is used before its size is set
		}
		moved := p.Text[declaration.Start:declaration.Get("type").End] + " " + n.Text() + ";"
		return f.patch(p.removeDeclarator(n), p.insertAfter(setting, moved)).
			titled("Declare %s once %s is set", n, size)
	},
	examples: Examples{
		C: []string{
			`int k«, b[k]→»; k = n;«→ int b[k];» b[0] = 1;`,
			"int k;«\nint b[k];→»\nk = n;«→\nint b[k];»",
			`int k = n, b[k];`,
		},
	},
}

// removeDeclarator deletes one name from a declaration, or the whole declaration if it has no other.
func (p *Pass) removeDeclarator(n *node) analysis.Edit {
	if previous := n.Sibling(-1); previous.Field == "declarator" {
		return between(previous.End, n.End, "")
	}
	if next := n.Sibling(1); next != nil {
		return between(n.Start, next.Start, "")
	}
	return p.remove(n.Parent)
}
