package c

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"darn/analysis/crash"
	"darn/analysis/internal/probe"
	"darn/analysis/internal/tracing"
)

// reportKinds sorts the messages of the sanitizers, the C library and the system. The first that matches applies.
var reportKinds = []struct {
	kind    crash.Kind
	pattern *regexp.Regexp
}{
	{crash.DivisionByZero, regexp.MustCompile(`division by zero|FPE|floating point exception`)},
	{crash.NullValue, regexp.MustCompile(`null pointer`)},
	{crash.OutOfRange, regexp.MustCompile(`^index -?\d+ out of bounds`)},
	{crash.BufferOverflow, regexp.MustCompile(`buffer-(over|under)flow|insufficient space|stack smashing`)},
	{crash.FreedMemory, regexp.MustCompile(`use-after-free|double.free`)},
	{crash.EndlessRecursion, regexp.MustCompile(`stack.overflow`)},
	{crash.Overflow, regexp.MustCompile(`integer overflow|cannot be represented`)},
	{crash.BadSize, regexp.MustCompile(`variable length array bound`)},
	{crash.OutOfMemory, regexp.MustCompile(`out.of.memory|rss limit|allocation.size|calloc.*overflow`)},
	{crash.BadPointer, regexp.MustCompile(`SEGV|BUS|segmentation fault|bus error|misaligned|use-after-|unknown-crash`)},
}

var (
	undefinedBehaviour = regexp.MustCompile(`(?m)^(.+?):(\d+):\d+: runtime error: (.*)`)
	addressError       = regexp.MustCompile(`(?:ERROR: )?AddressSanitizer: (.+?)(?: on | in | 0x|:|\n)`)
	libraryError       = regexp.MustCompile(`Assertion .*failed.*|stack smashing detected|free\(\): .*|double free.*`)
	stackFrame         = regexp.MustCompile(`(?m)^ +#\d+ 0x[\da-f]+ in ([^/\\\n]+\)(?: const)?|\S+) (.+?):(\d+)(?::\d+)?$`)
	// bareName finds "push" in "void Stack<int>::push(int) const".
	bareName = regexp.MustCompile(`(operator\W*?|~?[\pL\pN_$]+)(?:\[abi:\w+\])?(?:<[^()]*>)?(?:\(|$)`)
)

// windowsFaults are the exit statuses with which Windows ends a program.
var windowsFaults = map[uint32]string{
	0xC0000005: "segmentation fault", 0xC0000094: "division by zero", 0xC00000FD: "stack overflow",
	0xC0000409: "stack smashing detected", 0xC0000374: "the heap is corrupt", 0xC000001D: "illegal instruction",
}

// readReport returns what a run itself tells of its crash, or nil if it did not crash.
func (t *tracer) readReport(status int, printed string) *crash.Crash {
	if t.Read != nil && status != 0 {
		if kind, message := t.Read(printed); message != "" {
			return &crash.Crash{Kind: kind, Message: message, Calls: readFrames(t.Sources, printed)}
		}
	}
	c := &crash.Crash{Kind: crash.Other, Message: windowsFaults[uint32(status)]}
	if status < 0 && c.Message == "" {
		c.Message = syscall.Signal(-status).String()
	}
	if c.Message == "" && (status == 0 || !strings.Contains(printed, "Assertion failed")) {
		return nil
	}
	c.Message = cmp.Or(strings.TrimSpace(libraryError.FindString(printed)), c.Message)
	if match := addressError.FindStringSubmatch(printed); match != nil && match[1] != "ABRT" {
		c.Message = fmt.Sprint("AddressSanitizer: ", match[1])
	}
	c.Calls = readFrames(t.Sources, printed)
	if match := undefinedBehaviour.FindStringSubmatch(printed); match != nil {
		c.Message = strings.TrimSpace(match[3])
		if frame, isOwn := frameAt(t.Sources, match[1], match[2]); isOwn && len(c.Calls) == 0 {
			c.Calls = []crash.Frame{frame}
		}
	}
	for _, row := range reportKinds {
		if row.pattern.MatchString(c.Message) {
			c.Kind = row.kind
			break
		}
	}
	return c
}

// readFrames reads a sanitizer's first stack. Later ones say where the memory came from.
func readFrames(sources []tracing.Source, printed string) (frames []crash.Frame) {
	_, stack, _ := strings.Cut(printed, " #0 ")
	stack, _, _ = strings.Cut(stack, " #0 ")
	for _, match := range stackFrame.FindAllStringSubmatch(" #0 "+stack, -1) {
		if frame, isOwn := frameAt(sources, match[2], match[3]); isOwn {
			if name := bareName.FindStringSubmatch(match[1]); name != nil {
				frame.Function = name[1]
			}
			frames = append(frames, frame)
		}
	}
	return probe.Collapse(frames)
}

// frameAt finds the user's file of which a file is the copy.
func frameAt(sources []tracing.Source, copied, line string) (crash.Frame, bool) {
	number, _ := strconv.Atoi(line) // the patterns take only digits
	for _, source := range sources {
		if filepath.Base(source.Path) == path.Base(filepath.ToSlash(copied)) && number > 0 {
			return crash.Frame{Path: source.Path, Line: number - 1}, true
		}
	}
	return crash.Frame{}, false
}
