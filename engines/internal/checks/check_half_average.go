package checks

import (
	"regexp"
	"strconv"
)

var (
	averageName = regexp.MustCompile(`(?i)^(mid|middle|avg|average|mean)$`)
	lengthName  = regexp.MustCompile(`(?i)^n$|len|size|count|width|num|step|range`)
)

var halfAverage = check{
	code: "half-average",
	at:   []string{"binary"},
	look: func(_ *Pass, n *node) *Finding {
		if !n.Does("+") || !n.Items()[1].Does("/", "//") || !averageName.MatchString(assignedTo(n).Text()) {
			return nil
		}
		others, division := sides(n)
		lastTerm, divisor := sides(division)
		count, _ := strconv.ParseFloat(divisor.Text(), 64)
		if !lastTerm.Is("name", "index") || int(count) != len(terms(others, "+"))+1 {
			return nil
		}
		// A start plus half a length is a middle too.
		if lengthName.MatchString(lastTerm.Text()) {
			return nil
		}
		return found(n, "Only %s is divided, because division comes before addition.", lastTerm).
			patch(before(n, "("), after(division.Items()[0], ")"))
	},
	examples: Examples{
		Braces: []string{
			`int mid = «→(»i + j«→)» / 2;`,
			`int mid = i + (j - i) / 2;`,
			`int mid = i + n / 2;`,
		},
		Python: []string{
			`mean = «→(»a[0] + a[1] + a[2]«→)» / 3`,
			`n = i + a[0] / 2`,
		},
	},
}
