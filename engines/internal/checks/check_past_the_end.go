package checks

var pastTheEnd = check{
	code: "past-the-end",
	at:   []string{"for", "each", "index", "call"},
	look: func(p *Pass, n *node) *Finding {
		if n.Is("for", "each") {
			return p.loopPastTheEnd(n)
		}
		sequence, index := p.subscript(n)
		if !p.measured(index).Same(sequence) || n.Field == "left" || p.TypeOf(sequence) == "dict" {
			return nil
		}
		return found(n, "The last index of %s is one less than its length.", sequence).patch(after(index, " - 1"))
	},
	examples: Examples{
		C: []string{
			`for (i = 0; i «<=→<» 10; i++) a[i] = 0;`,
			`int b[n]; for (i = 1; i «<=→<» n; i++) scanf("%d", &b[i]);`,
			`int b[n + 1]; for (i = 0; i <= n; i++) b[i] = 0;`,
			`int b[n]; n--; for (i = 0; i <= n; i++) b[i] = 0;`,
		},
		Cpp: []string{
			`for (i = 0; i «<=→<» v.size(); i++) sum += v[i];`,
			`vector<int> w(n); for (i = 0; i «<=→<» n; i++) cin >> w.at(i);`,
			`for (i = text.size()«→ - 1»; i >= 0; i--) cout << text[i];`,
			`for (i = 0; i < text.size(); i++) sum += text[i + 1] == ' ';`,
			`map<int, int> m; for (i = 0; i <= m.size(); i++) sum += m[i];`,
		},
		Java: []string{
			`for (i = 0; i «<=→<» a.length; i++) sum += a[i];`,
			`for (i = s.length()«→ - 1»; i >= 0; i--) sum += s.charAt(i);`,
			`c = s.charAt(s.length()«→ - 1»);`,
			`for (i = 0; i <= a.length; i++) if (i < a.length) sum += a[i];`,
		},
		Python: []string{
			`for i in range(len(a)« + 1→»): print(a[i])`,
			`for i in range(len(a)«→ - 1»): print(a[i] < a[i + 1])`,
			`print(a[len(a)«→ - 1»])`,
			`for i in range(len(a) + 1): print(a[:i])`,
			"for i in range(len(a)):\n    if i + 1 == len(a): break\n    print(a[i + 1])",
		},
	},
}

// loopPastTheEnd finds a loop whose last pass uses a sequence's length as an index.
func (p *Pass) loopPastTheEnd(loop *node) *Finding {
	e := p.extentOf(loop)
	body := loop.Get("body")
	if e.counter == nil || body == nil || !p.unchanged(e.counter, body.Span) {
		return nil
	}
	for use := range body.All("index", "call") {
		sequence, index := p.subscript(use)
		atCounter := e.inclusive && index.Same(e.counter)
		afterCounter := index.Does("+") && index.Get("left").Same(e.counter) && equals(index.Get("right"), 1)
		if !atCounter && !afterCounter {
			continue
		}
		// A loop that counts up may mean to meet the end of a string.
		isTerminated := use.Is("index") && p.traits.TerminatedType != "" && p.TypeOf(sequence) == p.traits.TerminatedType
		if c, _ := countingOf(loop); isTerminated && c.step > 0 {
			continue
		}
		if !p.isLength(e.end, sequence) || mayBeSkipped(use, loop) {
			continue
		}
		// An earlier jump may avoid the use, and the address just past the end is allowed. Neither excuses
		// a loop whose counter itself reaches the size of a raw array.
		excused := followsJump(use, loop) || use.Outer().Does("&")
		if !excused || p.traits.RawArrays && e.inclusive {
			return found(e.end.Outer(), "This loop goes far enough for %s to be past the end of %s.", use, sequence).
				patch(e.shorten)
		}
	}
	return nil
}
