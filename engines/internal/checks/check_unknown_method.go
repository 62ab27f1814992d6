package checks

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
	code: "unknown-method",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		owner, kind := Receiver(n), p.TypeOf(Receiver(n))
		if oneOf(kind, "", "int", "float") {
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
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			"b = []\nb.«add→append»(n)",
			"t = ()\nt«.append(n)→ += (n,)»",
			"b = [1]\nprint(«b.length()→len(b)»)",
			`a.add(n)`,
		},
	},
}
