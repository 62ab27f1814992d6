// Package crash holds the facts about a run that went wrong: where, with which values, and by way of which calls.
// It does not know how they were found, or how they are put into words.
package crash

// Kind says what went wrong, in the same terms for every language.
type Kind string

// The kinds of crash. Each comment says what the crash's Subject and Index are, where they are known.
const (
	OutOfRange       Kind = "index-out-of-range" // the sequence, and the index
	MissingKey       Kind = "missing-key"        // the mapping, and the key
	NullValue        Kind = "null-value"         // what is null
	BadPointer       Kind = "bad-pointer"        // the pointer, which points at nothing that the program owns
	BufferOverflow   Kind = "buffer-overflow"    // the array that a library function ran past the end of
	FreedMemory      Kind = "freed-memory"       // the pointer that was used or freed again
	DivisionByZero   Kind = "division-by-zero"   // the divisor
	Overflow         Kind = "overflow"           // a whole number grew too large for its type
	BadSize          Kind = "bad-size"           // the size that an array was to have
	EndlessLoop      Kind = "endless-loop"       // the crash's Values are what the loop's condition reads
	StillRunning     Kind = "still-running"      // it was stopped while busy, but in no one loop
	EndlessRecursion Kind = "endless-recursion"
	InputEnded       Kind = "input-ended"
	BadInput         Kind = "bad-input" // the text that could not be converted
	OutOfMemory      Kind = "out-of-memory"
	// Other is any crash that only its Message describes.
	Other Kind = "crash"
)

// Crash is a run that ended badly, or had to be stopped.
type Crash struct {
	Kind Kind
	// Message is the runtime's own words, such as "KeyError: 'A'".
	Message string
	// Calls holds the frames that are in the user's files, innermost first. It is empty if no line is known.
	Calls []Frame
	// Values holds what the innermost statement uses, in the order of the text. Subject and Index are among them.
	Values         []Value
	Subject, Index *Value
	// Operands holds what the operation that failed was given, where that is known.
	Operands []Value
	// Similar is a name that exists, and is spelled much like one that was not found.
	Similar string
	// Shrunk says that a loop around the crash counts to the length that Subject had, and removes items from it.
	Shrunk bool
	// Resized says that a loop around the crash goes through Subject, and also adds to it or removes from it.
	Resized bool
	// Thrown says that the innermost statement raised the exception on purpose.
	Thrown bool
	// Callee is the library function in which the run failed, if it did so in one.
	Callee string
	// FailedRead is an earlier attempt to read input that failed with no error, as C's scanf does.
	FailedRead *FailedRead
}

// Frame is a place in one of the user's files.
type Frame struct {
	Path     string // of the user's own file, and not of a copy
	Line     int    // from 0
	Function string // empty at the top level of a script
	// Repeats counts further frames, straight after this one, that are at the same place.
	Repeats int
}

// Value is what a variable or a part of a statement held.
type Value struct {
	Name string // the source's text for it
	// Text is written as the language would write it, and is cut to MaxText characters.
	Text string
	// Type is the language's name for the value's type, or empty if that is not known.
	Type string
	// Length counts the items of a sequence or a mapping. It is nil for any other value, or if it is not known.
	Length *int
	// Changing says that the value changed while an endless loop was watched.
	Changing bool
}

// MaxText is the most characters that a value's text has.
const MaxText = 80

// FailedRead is a read of input that gave nothing.
type FailedRead struct {
	Frame
	Ended bool // the input had run out; otherwise it did not fit the format
}
