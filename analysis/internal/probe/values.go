package probe

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"darn/analysis/crash"
)

// Statement is what the watches of one site saw when it last ran.
type Statement struct {
	record  Record
	watches []int // the latest seen comes first
}

// At returns what a site saw. A site's first watch is the first to be seen, so anything older than that is left
// over from an earlier time round.
func (r Record) At(site int) Statement {
	s := Statement{record: r}
	var began uint64
	for watch, w := range r.plan.Watches {
		seen, ok := r.seen[watch]
		if w.Site != site || !ok || seen.stamp < began {
			continue
		}
		if len(s.watches) == 0 && w.Role == Plain {
			began = seen.stamp
		}
		s.watches = append(s.watches, watch)
	}
	slices.SortStableFunc(s.watches, func(a, b int) int { return cmp.Compare(r.seen[b].stamp, r.seen[a].stamp) })
	return s
}

// LatestSite returns the site of the value that was seen last, or -1.
func (r Record) LatestSite() int {
	site := -1
	var latest uint64
	for watch, seen := range r.seen {
		if seen.stamp > latest {
			site = r.plan.Watches[watch].Site
			latest = seen.stamp
		}
	}
	return site
}

// Values returns the latest value under each name, in the order of the text, less those that say nothing.
func (s Statement) Values() (values []crash.Value) {
	var shown []int
	for _, watch := range s.watches {
		w := s.record.plan.Watches[watch]
		repeated := slices.ContainsFunc(shown, func(other int) bool { return s.value(other).Name == w.Name })
		if !repeated && !w.Literal && s.value(watch).Text != "" {
			shown = append(shown, watch)
		}
	}
	watches := s.record.plan.Watches
	slices.SortStableFunc(shown, func(a, b int) int { return watches[a].Start - watches[b].Start })
	for _, watch := range shown {
		values = append(values, *s.value(watch))
	}
	return values
}

func (s Statement) value(watch int) *crash.Value {
	value := s.record.seen[watch].Value
	return &value
}

// Find returns the latest value that matches, or nil.
func (s Statement) Find(matches func(Role, crash.Value) bool) *crash.Value {
	for _, watch := range s.watches {
		if value := s.value(watch); matches(s.record.plan.Watches[watch].Role, *value) {
			return value
		}
	}
	return nil
}

// Only returns the latest value that matches, or nil if one of another name does too.
func (s Statement) Only(matches func(crash.Value) bool) *crash.Value {
	first := s.Find(func(_ Role, v crash.Value) bool { return matches(v) })
	rival := s.Find(func(_ Role, v crash.Value) bool { return matches(v) && v.Name != first.Name })
	if rival != nil {
		return nil
	}
	return first
}

// Emptied returns the latest empty collection of which a method was asked for an item, and that method.
func (s Statement) Emptied() (collection *crash.Value, method string) {
	for _, watch := range s.watches {
		w, value := s.record.plan.Watches[watch], s.value(watch)
		if w.Role == Taken && value.Length != nil && *value.Length == 0 {
			return value, w.Method
		}
	}
	return nil, ""
}

// Holding returns the latest value in a role that has this text, or nil.
func (s Statement) Holding(role Role, text string) *crash.Value {
	return s.Find(func(r Role, v crash.Value) bool { return r == role && v.Text == text })
}

// OutOfRange returns the latest index that is outside its sequence, or nils.
func (s Statement) OutOfRange() (sequence, index *crash.Value) {
	return s.indexing(func(length *int, place int) bool { return length != nil && (place < 0 || place >= *length) })
}

// LastIndexing returns the latest index, and its sequence, or nils.
func (s Statement) LastIndexing() (sequence, index *crash.Value) {
	return s.indexing(func(*int, int) bool { return true })
}

// keyed is the type of a collection whose items have keys, and no places.
const keyed = "keyed"

// LastLookup returns the latest key, and its mapping, or nils.
func (s Statement) LastLookup() (mapping, key *crash.Value) {
	for _, watch := range s.watches {
		if w := s.record.plan.Watches[watch]; w.Role == Index && s.value(w.Of).Type == keyed {
			return s.value(w.Of), s.value(watch)
		}
	}
	return nil, nil
}

func (s Statement) indexing(matches func(length *int, place int) bool) (sequence, index *crash.Value) {
	for _, watch := range s.watches {
		w := s.record.plan.Watches[watch]
		if w.Role != Index || !slices.Contains(s.watches, w.Of) || s.value(w.Of).Type == keyed {
			continue
		}
		place, err := strconv.Atoi(s.value(watch).Text)
		isNumber := err == nil || errors.Is(err, strconv.ErrRange) // an unsigned one may have wrapped round
		if isNumber && matches(s.value(w.Of).Length, place) {
			return s.value(w.Of), s.value(watch)
		}
	}
	return nil, nil
}

// Stopped describes a run that was watched for an endless loop. It returns nil if the watched run came to an end,
// or if the first run was only waiting for input.
func (r Record) Stopped(inputOpen bool) *crash.Crash {
	wasWaiting := inputOpen && r.FailedRead != nil && r.FailedRead.Ended
	if r.Why != "watched" || wasWaiting {
		return nil
	}
	if r.Loop < 0 {
		return &crash.Crash{Kind: crash.StillRunning, Calls: r.Calls}
	}
	loop := r.plan.Sites[r.Loop].Frame
	c := &crash.Crash{Kind: crash.EndlessLoop, Calls: []crash.Frame{loop}}
	c.Values = r.At(r.Loop).Values()
	own := slices.IndexFunc(r.Calls, func(f crash.Frame) bool {
		return f.Path == loop.Path && f.Function == loop.Function
	})
	if own >= 0 {
		c.Calls = append(c.Calls, r.Calls[own+1:]...)
	}
	if r.ReadIsRecent {
		c.FailedRead = r.FailedRead
	}
	return c
}
