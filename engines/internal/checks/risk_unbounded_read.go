package checks

import "fmt"

var unboundedRead = check{
	code:        "unbounded-read",
	risk:        true,
	mendsErrors: true,
	at:          []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		if n.Get("function").Text() == "gets" && Argument(n, 0) != nil {
			return p.unboundedGets(n)
		}
		format, _ := p.formatOf(n)
		if !format.reads || n.Name() == "sscanf" || p.rejected {
			return nil
		}
		for _, c := range format.conversions {
			if !c.verbIn("s[") || c.width != "" || c.argument == nil {
				continue
			}
			f := found(n, "With no width in the format, a long word overruns %s.", c.argument)
			size, _ := integer(p.capacity(c.argument))
			if size > 1 {
				f.patch(between(c.Start+1, c.Start+1, fmt.Sprint(size-1)))
			}
			return f
		}
		return nil
	},
	examples: Examples{
		C: []string{
			`scanf("%«→19»s", s);`,
			`scanf("%*s %d", &n);`,
		},
		OnlyC: []string{
			`char *gets(char *); § «gets(s)→if (fgets(s, sizeof s, stdin)) s[strcspn(s, "\n")] = '\0'»;`,
		},
	},
}

// unboundedGets words the finding for a call of gets, which has a patch if the buffer's size is known.
func (p *Pass) unboundedGets(call *node) *Finding {
	buffer := Argument(call, 0)
	f := found(call, "'gets' cannot know the size of %s, so a long line overruns it.", buffer)
	if !p.IsArray(buffer) || !isPure(buffer) {
		return f
	}
	if !call.Parent.Is("statement") {
		plain := fmt.Sprintf("fgets(%s, sizeof %[1]s, stdin)", buffer.Text())
		return f.patch(replace(call, plain)).titled("Read with 'fgets', which keeps the newline")
	}
	read := fmt.Sprintf(`if (fgets(%s, sizeof %[1]s, stdin)) %[1]s[strcspn(%[1]s, "\n")] = '\0'`, buffer.Text())
	edit := replace(call, read)
	if call.Parent.Parent.Is("if") { // an else must not join the new if
		edit = replace(call.Parent, "{ "+read+"; }")
	}
	return f.patch(p.including("string.h", edit)...).titled("Read with 'fgets', and drop the newline").surely()
}
