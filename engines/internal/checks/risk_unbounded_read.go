package checks

import "fmt"

var unboundedRead = check{
	code: "unbounded-read", risk: true, at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		if buffer := argument(n, 0); n.Get("function").Text() == "gets" && buffer != nil {
			f := found(n, "'gets' cannot know the size of %s, so a long line overruns it.", buffer)
			if statement := n.Parent; s.capacity(buffer) != nil && statement.Is("statement") && statement.Parent.Is("block") {
				read := fmt.Sprintf(`if (fgets(%s, sizeof %[1]s, stdin)) %[1]s[strcspn(%[1]s, "\n")] = '\0'`, buffer.Text())
				f.patch(s.including("string.h", replace(n, read))...).titled("Read with 'fgets', and drop the newline")
			}
			return f
		}
		format, _ := s.formatOf(n)
		for _, c := range format.conversions {
			if format.reads && n.Name() != "sscanf" && (c.verb == 's' || c.verb == '[') && c.width == "" && c.argument != nil {
				f := found(n, "With no width in the format, a long word overruns %s.", c.argument)
				if size, _ := integer(s.capacity(c.argument)); size > 1 {
					f.patch(between(c.Start+1, c.Start+1, fmt.Sprint(size-1)))
				}
				return f
			}
		}
		return nil
	},
	c: []string{
		`scanf("%«→19»s", s);`,
		`char *gets(char *); § «gets(s)→if (fgets(s, sizeof s, stdin)) s[strcspn(s, "\n")] = '\0'»;`,
		`scanf("%*s %d", &n);`,
	},
}
