package checks

var outOfRange = check{
	code: "out-of-range", risk: true, at: []string{"index"},
	look: func(s *scene, n *node) *Finding {
		array, index := n.Get("object"), n.Get("index")
		size, sized := integer(s.capacity(array))
		at, constant := integer(index)
		justPast := s.capacity(array) != nil && s.isLength(index, array)
		// The address one past the end is allowed.
		if n.Within("sizeof_expression") != nil || justPast && n.Outer().Does("&") || !justPast && (!sized || !constant || 0 <= at && at < size) {
			return nil
		}
		f := found(n, "%s is outside %s, whose indexes run from 0 to one less than %s.", n, array, s.capacity(array))
		if justPast {
			f.patch(after(index, " - 1"))
		}
		return f
	},
	c: []string{`a[10«→ - 1»] = 1;`, `int b[n]; b[n«→ - 1»] = 0;`, `int *end = &a[10];`, `a[9] = 1;`},
}
