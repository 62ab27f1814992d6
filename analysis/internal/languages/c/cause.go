package c

import (
	"slices"

	"darn/analysis/crash"
	"darn/analysis/internal/probe"
)

// withRecord adds what the probes saw to what the first run reported, if the two runs failed in the same way.
func (t *tracer) withRecord(reported *crash.Crash, plan *probe.Plan, record probe.Record) *crash.Crash {
	c := *reported
	if record.Why != "" && len(record.Calls) > 0 {
		c.Calls = record.Calls
	}
	if c.Kind == crash.EndlessRecursion || c.Kind == crash.BadPointer && isDeep(c.Calls) {
		return overflowedStack(c, plan, record)
	}
	if record.Why == "" || len(record.Calls) == 0 || !agrees(reported, record) {
		return reported
	}
	site := record.Stack[0]
	if len(reported.Calls) > 0 {
		c.Calls[0].Line = reported.Calls[0].Line // which is exact in a statement of several lines
	}
	statement := record.At(site)
	c.Values = statement.Values()
	c.FailedRead = record.FailedRead
	isSettled := t.Blame != nil && t.Blame(&c, plan.Sites[site], statement)
	if !isSettled && !t.blameOperation(&c, statement) {
		c.Callee = plan.Sites[site].Callee
		t.blameValue(&c, statement)
	}
	return &c
}

// agrees allows for a statement of several lines, whose probe is on the first.
func agrees(reported *crash.Crash, record probe.Record) bool {
	const longStatement = 5
	if len(reported.Calls) == 0 {
		return true
	}
	first, second := reported.Calls[0], record.Calls[0]
	return first.Path == second.Path && second.Line <= first.Line && first.Line < second.Line+longStatement
}

func isDeep(calls []crash.Frame) bool {
	const deep = 5000
	return slices.ContainsFunc(calls, func(f crash.Frame) bool { return f.Repeats > deep })
}

// overflowedStack tells endless recursion from an array that is too large for the stack.
func overflowedStack(c crash.Crash, plan *probe.Plan, record probe.Record) *crash.Crash {
	calls, recurs := probe.FromRecursion(c.Calls)
	if !recurs {
		c.Kind = crash.OutOfMemory
		c.Message = "stack overflow"
		if len(record.Stack) > 0 {
			c.Values = record.At(record.Stack[0]).Values()
			c.FailedRead = record.FailedRead
		}
		return &c
	}
	c.Kind = crash.EndlessRecursion
	c.Calls = calls
	for _, site := range record.Stack {
		if probe.SamePlace(plan.Sites[site].Frame, calls[0]) {
			c.Values = record.At(site).Values()
			break
		}
	}
	return &c
}

// blameOperation looks for a division, a pointer or an index that was bound to fail.
func (t *tracer) blameOperation(c *crash.Crash, statement probe.Statement) bool {
	freed := statement.Find(func(role probe.Role, v crash.Value) bool {
		return role == probe.Dereferenced && v.Type == "freed"
	})
	null := statement.Holding(probe.Dereferenced, t.Null)
	zero := statement.Holding(probe.Divisor, "0")
	sequence, index := statement.OutOfRange()
	switch {
	case zero != nil:
		c.Kind, c.Subject = crash.DivisionByZero, zero
	case c.Kind == crash.Overflow || c.Kind == crash.BadSize:
		return false
	case null != nil:
		c.Kind, c.Subject = crash.NullValue, null
	case freed != nil:
		c.Kind, c.Subject = crash.FreedMemory, freed
	case sequence != nil:
		c.Kind, c.Subject, c.Index = crash.OutOfRange, sequence, index
	default:
		return false
	}
	return true
}

// blameValue picks the value that best fits the kind of crash.
func (t *tracer) blameValue(c *crash.Crash, statement probe.Statement) {
	only := statement.Only
	null := only(func(v crash.Value) bool { return v.Text == t.Null })
	switch c.Kind {
	case crash.NullValue:
		c.Subject = null
	case crash.FreedMemory:
		c.Subject = only(func(v crash.Value) bool { return v.Type == "freed" })
	case crash.BadSize:
		c.Subject = only(func(v crash.Value) bool { return v.Text == "0" || len(v.Text) > 1 && v.Text[0] == '-' })
	case crash.OutOfRange:
		c.Subject, c.Index = statement.LastIndexing()
	case crash.BufferOverflow:
		c.Subject = only(func(v crash.Value) bool { return v.Length != nil })
	case crash.BadPointer:
		c.Subject = only(func(v crash.Value) bool { return v.Type == "pointer" })
		if null != nil && c.Callee != "" {
			c.Kind, c.Subject = crash.NullValue, null
		}
	}
}
