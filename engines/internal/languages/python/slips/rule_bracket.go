package slips

import (
	"slices"
	"strings"
)

// brackets mends those that have no partner, or one of the wrong shape.
func brackets(a *attempt) []step {
	if slices.ContainsFunc(a.tokens, func(t token) bool { return t.kind == openLiteral }) || a.last().is("{") {
		return nil
	}
	balance := map[string]int{}
	for _, t := range a.tokens {
		if t.opens() {
			balance[partners[t.text]]++
		} else if t.closes() {
			balance[t.text]--
		}
	}
	t, opener := a.here(), a.inside[a.stuck]
	wanted := partners[a.at(opener).text]
	var options []step
	if t.closes() && opener >= 0 && t.text != wanted && balance[wanted] > 0 && balance[t.text] < 0 {
		why := say("This %s is not the partner of the %s that it closes. | They must match.", t.text, a.at(opener).text)
		options = append(options, a.swap(1, a.stuck, a.stuck+1, wanted).because(why)...)
		return a.likeliest(append(options, a.swap(0.5, opener, opener+1, partners[t.text]).because(why)...))
	}
	if t.closes() && a.next().is(wanted) && opener >= 0 && balance[wanted] == 0 && balance[t.text] == 0 {
		return a.swap(0.95, a.stuck, a.stuck+2, wanted+t.text).
			because("These brackets close in the wrong order. | The last one opened is closed first.")
	}
	for _, closer := range []string{")", "]", "}"} {
		if balance[closer] > 0 {
			options = append(options, a.closings(closer, balance[closer])...)
		} else if balance[closer] < 0 && t.is(closer) {
			options = append(options, a.extraClosers(closer)...)
		}
	}
	return a.likeliest(options)
}

// closings offers a missing closer at each place where it could go. The last is the likeliest.
func (a *attempt) closings(closer string, missing int) (options []step) {
	const mostPlaces = 30
	why := say("A %s here is never closed. | Add its %s.", partners[closer], closer)
	weight := 1.0
	for i := a.stuck; i > 0 && len(options) < mostPlaces; i-- {
		previous := a.at(i - 1)
		atLastItem := previous.is(",") && i == len(a.tokens)
		if !a.at(a.inside[i]).is(partners[closer]) || !previous.endsValue() && !previous.opens() && !atLastItem {
			continue
		}
		if a.at(i).is(closer) || a.at(i).opens() || a.at(i).isAtom() && i < a.stuck {
			continue
		}
		options = append(options, a.insert(weight, i, closer).because(why)...)
		if i == a.stuck && missing > 1 {
			options = append(options, fix(1, say("Insert %s at the end", strings.Repeat(closer, missing)),
				after(previous, strings.Repeat(closer, missing))).because(why)...)
		}
		weight = min(weight*0.9, 0.1)
	}
	for i, t := range a.tokens {
		if t.is(partners[closer]) && a.at(i-1).is(t.text) && a.at(i-2).kind == name && closer == ")" {
			removal := fix(1.2, "Remove the second '('", replace(t, "")).
				because("One '(' here is never closed. | Remove it.")
			options = append(options, removal...)
		}
	}
	return options
}

// extraClosers offers to remove a closer, or to open it.
func (a *attempt) extraClosers(closer string) (options []step) {
	opener := partners[closer]
	why := say("One %s here closes nothing. | Remove it.", closer)
	for i := a.stuck; i > 0; i-- {
		weight := 0.1
		if i == a.stuck {
			weight = 1
		}
		if a.at(i).is(closer) && (i == a.stuck || !a.at(i+1).is(closer)) {
			removal := a.remove(weight, i, i+1)
			options = append(options, removal.because(why)...)
		}
	}
	// A closer that is doubled was typed once too often. One that is not has more likely lost its opener.
	weight := 3.0
	if a.before().is(closer) {
		weight = 0.05
	}
	why = say("This %s closes nothing. | Add the %s that it should close.", closer, opener)
	for i := 1; i <= a.stuck; i++ {
		if a.inside[i] != a.inside[a.stuck] || !a.at(i-1).in("= if elif while return in ( and or") {
			continue
		}
		title := say("Insert %s before %s", opener, a.at(i).text)
		options = append(options, fix(weight, title, before(a.at(i), opener)).because(why)...)
		if !a.isTest(i) {
			weight /= 2
		}
	}
	return options
}

// likeliest weighs some rival steps by how natural the statement is after each. Their confidences are weights at
// first, and shares of the whole afterwards.
func (a *attempt) likeliest(options []step) []step {
	const (
		certainty = 0.98
		most      = 3
	)
	total := 0.0
	for i := range options {
		after := a.attempt(a.index, options[i].Edits.Apply(a.code))
		options[i].Confidence *= after.naturalness()
		total += options[i].Confidence
	}
	options = slices.DeleteFunc(options, func(s step) bool { return s.Confidence == 0 })
	slices.SortStableFunc(options, func(a, b step) int { return int(1e9 * (b.Confidence - a.Confidence) / total) })
	for i := range options {
		options[i].Confidence *= certainty / total
	}
	return options[:min(len(options), most)]
}
