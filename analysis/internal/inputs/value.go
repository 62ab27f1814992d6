package inputs

import (
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
)

type kind uint8

const (
	fixed  kind = iota // text that never changes
	number             // whole or decimal
	word               // any run of characters, with spaces or not
	size               // a number that gives the length of a dimension
	list               // items that may come and go
	record             // items that each have a place
)

// value is a part of an input.
type value struct {
	kind  kind
	role  string
	text  string // of anything but a list or a record
	items []*value

	before      string // what separates it from the item before
	open, close string // what stands around it
	between     string // what separates the items of a list, where they do not say
	lone        string // what follows the item of a list of one

	// The lists and words of one dimension have one length, which is a size's number plus their own extra.
	dimension string
	extra     int
	ends      string // for a list, the text that marks its end, which no item may have
	without   string // for a word, the characters that would end it
}

func (v *value) String() string {
	var out strings.Builder
	v.write(&out)
	return out.String()
}

func (v *value) write(out *strings.Builder) {
	out.WriteString(v.open)
	out.WriteString(v.text)
	for i, item := range v.items {
		switch {
		case i == 0:
		case item.before == "":
			out.WriteString(v.between)
		default:
			out.WriteString(item.before)
		}
		item.write(out)
	}
	if len(v.items) == 1 {
		out.WriteString(v.lone)
	}
	out.WriteString(v.close)
}

func (v *value) clone() *value {
	c := *v
	c.items = make([]*value, len(v.items))
	for i, item := range v.items {
		c.items[i] = item.clone()
	}
	return &c
}

// all yields a value and everything in it, in the order of the text.
func (v *value) all() iter.Seq[*value] {
	return func(yield func(*value) bool) { v.walk(yield) }
}

func (v *value) walk(yield func(*value) bool) bool {
	if !yield(v) {
		return false
	}
	for _, item := range v.items {
		if !item.walk(yield) {
			return false
		}
	}
	return true
}

// those returns the values of some kinds that are in a value, or are it.
func (v *value) those(kinds ...kind) (found []*value) {
	for inner := range v.all() {
		for _, k := range kinds {
			if inner.kind == k {
				found = append(found, inner)
			}
		}
	}
	return found
}

// measure is a number's value, or the length of a word or a list.
func (v *value) measure() float64 {
	switch v.kind {
	case word:
		return float64(len([]rune(v.text)))
	case list, record:
		return float64(len(v.items))
	}
	x, _ := strconv.ParseFloat(v.text, 64)
	return x
}

func (v *value) length() int { return int(v.measure()) }

// numeral leaves out long runs of digits, and those with leading zeros other than a time's or a date's.
var numeral = regexp.MustCompile(`^(?:-?(?:0|[1-9]\d{0,11})(?:\.\d{1,9})?|0\d)$`)

func placesOf(text string) int {
	_, fraction, _ := strings.Cut(text, ".")
	return len(fraction)
}

// set gives a number a value, with so many decimal places.
func (v *value) set(x float64, places int, padded bool) {
	scale := math.Pow10(places)
	x = math.Round(x*scale) / scale
	if x == 0 {
		x = 0 // not the negative zero
	}
	v.text = strconv.FormatFloat(x, 'f', places, 64)
	if padded && len(v.text) == 1 {
		v.text = "0" + v.text
	}
}

// settle gives each size the length of its dimension, and reports whether the tree is a possible input.
func (v *value) settle() bool {
	lengths := map[string]int{}
	for _, inner := range v.those(list, word) {
		n := inner.length() - inner.extra
		if known, ok := lengths[inner.dimension]; inner.dimension != "" && (ok && known != n || n < 0) {
			return false
		}
		lengths[inner.dimension] = n
		keys := map[string]bool{}
		for _, item := range inner.items {
			key := item.first().text
			if inner.ends != "" && key == inner.ends || inner.open == "{" && keys[key] {
				return false
			}
			keys[key] = true
		}
	}
	for _, count := range v.those(size) {
		if n, ok := lengths[count.dimension]; ok {
			count.text = strconv.Itoa(n)
		}
	}
	return true
}

func (v *value) first() *value {
	for len(v.items) > 0 {
		v = v.items[0]
	}
	return v
}

// tiedTo returns the lists and words of a tree that must be as long as one of them.
func (v *value) tiedTo(one *value) (tied []*value) {
	for _, other := range v.those(list, word) {
		if other == one || one.dimension != "" && other.dimension == one.dimension {
			tied = append(tied, other)
		}
	}
	return tied
}
