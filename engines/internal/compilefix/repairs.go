package compilefix

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"darn/analysis"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/verify"
)

// Repair is a series of fixes, as one patch. Its title sums up theirs.
type Repair struct {
	patch.Patch
	Text  string  // the program that it gives
	Score float64 // the product of the fixes' scores
	Left  int     // how many errors that program has
	// MoreLeft says that those errors may be hiding others.
	MoreLeft bool
	// Confidence is that of the weakest fix.
	Confidence Confidence
}

// Repairs searches across a subject's errors, first ones first, and returns up to n repairs, best first.
// Guesses, if they are wanted, come after the safe repairs, unless only a guess builds.
// It tackles no further error after the deadline.
func (r Repairer) Repairs(ctx context.Context, s *verify.Subject, n int, deadline time.Time) ([]Repair, error) {
	q := search{repairer: r, wanted: n, deadline: deadline, tried: map[task][]Fix{}, least: max(r.Least, Possible)}
	found, err := q.run(ctx, s)
	if err != nil {
		return nil, err
	}
	enough := len(found) >= n && found[0].builds()
	if r.Guesses && !enough {
		q.least = Guessed
		all, err := q.run(ctx, s)
		if err != nil {
			return nil, err
		}
		found = withGuesses(found, all)
	}
	var repairs []Repair
	for _, p := range found[:min(len(found), n)] {
		repairs = append(repairs, combine(s, p.fixes()))
	}
	return repairs, nil
}

// withGuesses adds to the safe paths those of the others that guess.
func withGuesses(safe, others []*path) []*path {
	guesses := slices.DeleteFunc(others, func(p *path) bool { return leastConfidence(p.fixes()) > Guessed })
	if len(safe) > 0 && len(guesses) > 0 && !safe[0].builds() && guesses[0].builds() {
		return slices.Insert(guesses, 1, safe[0])
	}
	return append(safe, guesses...)
}

// combine makes one repair of fixes that were made in turn. It has the origin of the first.
func combine(original *verify.Subject, fixes []Fix) Repair {
	r := Repair{Text: original.File.Text, Score: 1, Left: len(original.Errors)}
	r.Prior = 1
	r.Confidence = leastConfidence(fixes)
	var titles []string
	for _, f := range fixes {
		titles = append(titles, f.Title)
		r.Prior *= f.Prior
		r.Score *= f.Score
		r.Text = f.Variant.Text
		r.Left = len(f.Variant.Errors)
		r.MoreLeft = MayHideMore(f.Variant.Errors)
	}
	if len(fixes) > 0 {
		r.Origin = fixes[0].Origin
	}
	r.Title = sumUp(titles)
	r.Edits = analysis.Between(original.File.Text, r.Text)
	return r
}

// place matches the part of a title that says where a fix is made.
var place = regexp.MustCompile(` (?:after|before) (?:'.*'|the string)(?: on line \d+)?$|(?: on)? line \d+`)

// sumUp joins the titles of a few fixes. Of many, it counts those that do the same thing, and names the first kinds.
func sumUp(titles []string) string {
	const most = 4
	if len(titles) <= most {
		return strings.Join(titles, "; ")
	}
	var firsts []string // the first title of each kind
	counts := map[string]int{}
	for _, title := range titles {
		kind := place.ReplaceAllString(title, "")
		if counts[kind] == 0 {
			firsts = append(firsts, title)
		}
		counts[kind]++
	}
	named := firsts
	if len(firsts) > most+1 {
		named = firsts[:most]
	}
	rest := len(titles)
	for i, title := range named {
		kind := place.ReplaceAllString(title, "")
		rest -= counts[kind]
		if counts[kind] > 1 {
			named[i] = fmt.Sprintf("%s in %d places", kind, counts[kind])
		}
	}
	if rest > 0 {
		named = append(named, fmt.Sprintf("and %d more fixes", rest))
	}
	return strings.Join(named, "; ")
}
