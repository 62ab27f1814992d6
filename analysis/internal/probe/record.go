package probe

import (
	"fmt"
	"strings"
	"time"

	"darn/analysis/crash"
)

// A probed program prints its record to its standard error stream, a line for each fact:
//
//	darn-probe value WATCH STAMP CHANGED LENGTH TYPE TEXT   what a watch last saw; LENGTH is -1 if it has none
//	darn-probe frame SITE REPEATS                           a call in progress, innermost first
//	darn-probe loop SITE TURNS ENTRIES                      how often a loop turned, and began, while it was watched
//	darn-probe read SITE ENDED RECENT                       the last read that failed, and whether it was watched
//	darn-probe end WHY                                      the record is whole
//
// A stamp counts the values seen so far, so it says which of two was seen later.
const recordPrefix = "darn-probe "

// WatchVariable names the variable of the environment that asks a program to look for an endless loop. It holds a
// number of milliseconds. The program runs for that long, watches its loops for as long again, and then ends.
const WatchVariable = "DARN_WATCH_MS"

// RerunLimit is how long a probed run may take. Probes slow a program down, and a JVM takes time to start.
func RerunLimit(busy time.Duration) time.Duration { return 5*time.Second + 5*min(busy, 3*time.Second) }

// WatchSetting returns the variable for a program that was stopped after being busy for so long.
func WatchSetting(busy time.Duration) string {
	period := min(max(busy/4, 100*time.Millisecond), 500*time.Millisecond)
	return fmt.Sprint(WatchVariable, "=", period.Milliseconds())
}

// Record is what a probed run printed.
type Record struct {
	// Why is the program's word for how it ended. It is empty if there is no whole record.
	Why string
	// Stack holds the sites of the calls in progress, innermost first, and Calls their frames.
	Stack []int
	Calls []crash.Frame
	// Loop is the site of the loop that kept turning and never ended, or -1.
	Loop int
	// FailedRead is the last read that gave nothing. ReadIsRecent says that it happened while loops were watched.
	FailedRead   *crash.FailedRead
	ReadIsRecent bool

	plan *Plan
	seen map[int]sighting // by watch
}

type sighting struct {
	crash.Value
	stamp uint64
}

// Read finds the record in what a run printed. It passes over any line that does not fit the plan, since the
// program can print anything.
func (p *Plan) Read(printed string) Record {
	r := Record{Loop: -1, plan: p, seen: map[int]sighting{}}
	for line := range strings.Lines(printed) {
		fact, isFact := strings.CutPrefix(strings.TrimRight(line, "\r\n"), recordPrefix)
		if !isFact {
			continue
		}
		switch kind, rest, _ := strings.Cut(fact, " "); kind {
		case "value":
			r.readValue(rest)
		case "end":
			r.Why = rest
		default:
			r.readSite(kind, rest)
		}
	}
	r.Calls = Collapse(r.Calls)
	return r
}

func (r *Record) readValue(fields string) {
	const beforeText = 5
	var s sighting
	var watch, length int
	_, err := fmt.Sscan(fields, &watch, &s.stamp, &s.Changing, &length, &s.Type)
	parts := strings.SplitN(fields, " ", beforeText+1)
	if err != nil || watch < 0 || watch >= len(r.plan.Watches) || len(parts) <= beforeText {
		return
	}
	s.Name = r.plan.Watches[watch].Name
	s.Text = cut(parts[beforeText])
	if length >= 0 {
		s.Length = &length
	}
	r.seen[watch] = s
}

func (r *Record) readSite(kind, fields string) {
	var site, first, second int
	count, _ := fmt.Sscan(fields, &site, &first, &second) // a frame has no second number
	if count < 2 || site < 0 || site >= len(r.plan.Sites) {
		return
	}
	frame := r.plan.Sites[site].Frame
	switch kind {
	case "frame":
		frame.Repeats = max(first, 0)
		r.Stack = append(r.Stack, site)
		r.Calls = append(r.Calls, frame)
	case "loop":
		// A loop inside the endless one begins again and again, and one around it never turns.
		if first > 0 && second == 0 {
			r.Loop = site
		}
	case "read":
		r.FailedRead = &crash.FailedRead{Frame: frame, Ended: first == 1}
		r.ReadIsRecent = second == 1
	}
}

func cut(text string) string {
	characters := []rune(text)
	if len(characters) > crash.MaxText {
		characters = append(characters[:crash.MaxText-1], '…')
	}
	return string(characters)
}
