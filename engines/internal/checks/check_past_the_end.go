package checks

import "darn/analysis"

var pastTheEnd = check{
	code: "past-the-end", at: []string{"for", "each", "index", "call"},
	look: func(s *scene, n *node) *Finding {
		if sequence, index := s.subscript(n); sequence != nil && !s.c() && s.measured(index).Same(sequence) && n.Field != "left" && s.typeOf(sequence) != "dict" {
			return found(n, "The last index of %s is one less than its length.", sequence).patch(after(index, " - 1"))
		}
		counter, end, inclusive, shorten := s.reach(n)
		if counter == nil || n.Get("body") == nil || !s.steady(counter, n.Get("body").Span) {
			return nil
		}
		for use := range n.Get("body").All("index", "call") {
			sequence, index := s.subscript(use)
			over := inclusive && index.Same(counter) || index.Does("+") && index.Get("left").Same(counter) && equals(index.Get("right"), 1)
			if over && s.isLength(end, sequence) && !guarded(use, n) && !interrupted(use, n) && !use.Outer().Does("&") || over && s.c() && inclusive && s.isLength(end, sequence) && !guarded(use, n) {
				return found(end.Outer(), "This loop goes far enough for %s to be past the end of %s.", use, sequence).patch(shorten)
			}
		}
		return nil
	},
	c: []string{
		`for (i = 0; i «<=→<» 10; i++) a[i] = 0;`,
		`int b[n]; for (i = 1; i «<=→<» n; i++) scanf("%d", &b[i]);`,
		`int b[n + 1]; for (i = 0; i <= n; i++) b[i] = 0;`,
		`int b[n]; n--; for (i = 0; i <= n; i++) b[i] = 0;`,
	},
	java: []string{
		`for (i = 0; i «<=→<» a.length; i++) sum += a[i];`,
		`for (i = s.length()«→ - 1»; i >= 0; i--) sum += s.charAt(i);`,
		`c = s.charAt(s.length()«→ - 1»);`,
		`for (i = 0; i <= a.length; i++) if (i < a.length) sum += a[i];`,
	},
	python: []string{
		`for i in range(len(a)« + 1→»): print(a[i])`,
		`for i in range(len(a)«→ - 1»): print(a[i] < a[i + 1])`,
		`print(a[len(a)«→ - 1»])`,
		`for i in range(len(a) + 1): print(a[:i])`,
		"for i in range(len(a)):\n    if i + 1 == len(a): break\n    print(a[i + 1])",
	},
}

// reach returns a loop's counter, the highest value that it names, whether the counter takes that value,
// and the edit that stops it one sooner.
func (s *scene) reach(loop *node) (counter, end *node, inclusive bool, shorten analysis.Edit) {
	if c, ok := countingOf(loop); ok && (c.update.Is("update") || equals(c.update.Get("right"), 1)) {
		switch {
		case c.step < 0:
			return c.counter, c.start, true, after(c.start, " - 1")
		case c.test.Does("<="):
			return c.counter, c.bound, true, replace(c.test.Operator(), "<")
		}
		return c.counter, c.bound, false, after(c.bound, " - 1")
	}
	call := loop.Get("right")
	if !loop.Is("each") || !s.library(call, "range") || len(arguments(call)) == 0 || len(arguments(call)) > 2 {
		return nil, nil, false, shorten
	}
	if end = argument(call, len(arguments(call))-1); end.Does("+") && equals(end.Get("right"), 1) {
		return loop.Get("left"), end.Get("left"), true, between(end.Items()[0].End, end.End, "")
	}
	return loop.Get("left"), end, false, after(end, " - 1")
}
