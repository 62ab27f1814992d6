// Package tracing says how a language runs a program so that a crash can be explained. Each language's folder has a
// Tracer. The caller starts the program, in a terminal or in a sandbox, so no tracer knows which.
package tracing

import (
	"context"
	"regexp"
	"time"

	"darn/analysis/crash"
)

// Source is one of the user's files. Its text may be newer than what is saved.
type Source struct {
	Path string // absolute
	Text string
}

// Program is what a tracer is given.
type Program struct {
	// Sources holds the file that the program starts in, and then the sibling files that are built with it.
	Sources []Source
	// Command and Flags are the compiler's or the interpreter's. Relative paths in them refer to Dir.
	Command, Flags []string
	Dir            string
}

// Tracer builds a program in a scratch folder, which the caller removes. The program may write there.
// It fails with a *BuildError if the program does not build.
type Tracer func(ctx context.Context, p Program, scratch string) (*Traced, error)

// BuildError holds what the compiler printed.
type BuildError struct{ Output string }

func (e *BuildError) Error() string { return "it does not build: " + e.Output }

// Launch is how to start a program, in any working directory. The user's arguments follow Args.
type Launch struct {
	Args, Env []string
	// LimitsOwnMemory says that the process reserves vast address space, so that no limit may be put on that.
	LimitsOwnMemory bool
}

// Traced is a program that is ready to run.
type Traced struct {
	Launch
	// Report, if not nil, matches the start of what the runtime prints about a crash, which the user is then spared.
	Report *regexp.Regexp
	// Explain returns what went wrong in a run of Launch, or nil if nothing did.
	Explain func(ctx context.Context, ended Ended, again Rerun) (*crash.Crash, error)
	// Recreate, if not nil, looks for the crash that ended an ordinary build with a status, though Launch does not
	// crash on the same input. It returns nil unless it finds the line.
	Recreate func(ctx context.Context, status int, again Rerun) (*crash.Crash, error)
}

// Ended is how a run ended.
type Ended struct {
	Status int    // the exit status, or the negative of the signal that ended it
	Errors string // the standard error stream, or its first and last parts if it was long
	// Stopped says that it did not end by itself: the user interrupted it, or it passed a limit on time or output.
	// Where the system can, it got an interrupt and a second in which to end, before it was killed.
	Stopped bool
	// InputOpen says that the user could still have typed more. A second run then meets an end that the first did not.
	InputOpen bool
	// Busy is the processor time that it used.
	Busy time.Duration
}

// Rerun runs something with the first run's input and arguments, in a sandbox. A Launch that is rerun writes its
// findings to its standard error stream.
type Rerun func(ctx context.Context, launch Launch, limit time.Duration) (Ended, error)
