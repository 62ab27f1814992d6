package checks

import "slices"

// foreignMethods maps a type, and a method that is borrowed from another type or language, to its own.
var foreignMethods = map[string]map[string]string{
	"list": {
		"add": "append", "push": "append", "delete": "remove",
		"indexOf": "index", "find": "index", "sorted": "sort", "reversed": "reverse",
	},
	"set": {"append": "add", "push": "add", "extend": "update"},
	"str": {"trim": "strip", "toUpperCase": "upper", "toLowerCase": "lower", "indexOf": "find"},
}

var unknownMethod = check{
	code:    "unknown-method",
	at:      []string{"call", "member"},
	certain: true,
	look: func(p *Pass, n *node) *Finding {
		if n.Is("member") {
			return p.lengthAsAttribute(n)
		}
		owner, kind := Receiver(n), p.TypeOf(Receiver(n))
		if kind == "" && owner != nil {
			return p.unknownOnAnyType(n)
		}
		known := p.traits.Attributes(kind)
		if len(known) == 0 || slices.Contains(known, n.Name()) || n.Name()[0] == '_' || n.Within("try") != nil {
			return nil
		}
		f := found(n, "A %s has no method '%s'.", kind, n.Name())
		switch {
		case foreignMethods[kind][n.Name()] != "":
			return f.patch(replace(n.Get("function").Get("name"), foreignMethods[kind][n.Name()]))
		case CallsMethod(n, "length", "size", "len"):
			return f.patch(replace(n, "len("+owner.Text()+")"))
		case CallsMethod(n, "append") && kind == "tuple" && n.Outer().Is("statement"):
			return f.patch(between(owner.End, n.End, " += ("+Argument(n, 0).Text()+",)"))
		case CallsMethod(n, "append") && kind == "str" && n.Outer().Is("statement"):
			return f.patch(between(owner.End, n.End, " += "+Argument(n, 0).Text()))
		case CallsMethod(n, "contains", "has_key", "includes") && len(Arguments(n)) == 1 && isCondition(n):
			return f.patch(replace(n, Argument(n, 0).Text()+" in "+owner.Text()))
		case CallsMethod(n, "join") && len(Arguments(n)) == 1:
			return f.patch(replace(n, Argument(n, 0).Text()+".join("+owner.Text()+")"))
		case Closest(n.Name(), known) != "":
			return f.patch(replace(n.Get("function").Get("name"), Closest(n.Name(), known)))
		case p.hasText("isinstance"):
			return nil
		}
		return f
	},
	examples: Examples{
		Python: []string{
			"b = []\nb.«add→append»(n)",
			"t = ()\nt«.append(n)→ += (n,)»",
			"b = [1]\nprint(«b.length()→len(b)»)",
			"b = [1]\nprint(«b.length→len(b)»)",
			"b = []\nb.«apend→append»(n)",
			"print(s.«uper→upper»())",
			"print(«a.length→len(a)»)",
			`a.add(n)`,
			`print(a.readlines())`,
		},
	},
}

// hasOnlyBuiltinTypes reports whether a program can make no object of a type that is not built in.
func (p *Pass) hasOnlyBuiltinTypes() bool { return !p.hasText("import ") && !p.hasText("class ") }

// lengthAsAttribute finds x.length.
func (p *Pass) lengthAsAttribute(n *node) *Finding {
	object := n.Get("object")
	if !oneOf(n.Name(), "length", "len") || isStored(n) {
		return nil
	}
	kind := p.TypeOf(object)
	if kind == "" && !p.hasOnlyBuiltinTypes() || kind != "" && isCallee(n) {
		return nil
	}
	whole := n
	if isCallee(n) {
		whole = n.Parent
	}
	return found(whole, "A list or a string has no attribute '%s' in Python.", n.Name()).
		patch(replace(whole, "len("+object.Text()+")"))
}

// unknownOnAnyType finds a method that no built-in type has, and that is nearly one of those that beginners use.
func (p *Pass) unknownOnAnyType(call *node) *Finding {
	near := Closest(call.Name(), append([]string{"append", "replace", "remove", "insert", "format"}, plainMethods...))
	if near == "" || !p.hasOnlyBuiltinTypes() || len(call.Name()) < 4 {
		return nil
	}
	for _, kind := range []string{"str", "list", "dict", "set"} {
		if slices.Contains(p.traits.Attributes(kind), call.Name()) {
			return nil
		}
	}
	return found(call, "Nothing has a method '%s'.", call.Name()).patch(replace(call.Get("function").Get("name"), near))
}
