package checks

import (
	"regexp"
	"strconv"
)

var averageName = regexp.MustCompile(`(?i)^(mid|middle|avg|average|mean)$`)

var halfAverage = check{
	code: "half-average", at: []string{"binary"},
	look: func(_ *scene, n *node) *Finding {
		left, right := sides(n)
		count, _ := strconv.ParseFloat(right.Get("right").Text(), 64)
		if !n.Does("+") || !n.Items()[1].Does("/", "//") || !averageName.MatchString(stored(n).Text()) ||
			!right.Get("left").Is("name", "index") || int(count) != len(terms(left, "+"))+1 {
			return nil
		}
		// A start plus half a length is a middle too.
		if regexp.MustCompile(`(?i)^n$|len|size|count|width|num|step|range`).MatchString(right.Get("left").Text()) {
			return nil
		}
		return found(n, "Only %s is divided, because division comes before addition.", right.Get("left")).
			patch(before(n, "("), after(right.Items()[0], ")"))
	},
	braces: []string{`int mid = «→(»i + j«→)» / 2;`, `int mid = i + (j - i) / 2;`, `int mid = i + n / 2;`},
	python: []string{`mean = «→(»a[0] + a[1] + a[2]«→)» / 3`, `n = i + a[0] / 2`},
}
