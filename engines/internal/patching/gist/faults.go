package gist

// Fault is a kind of mistake. It holds nothing of a program or a patch, so its words cannot give the code away.
type Fault uint8

// Unknown is a change of which nothing more can be said for sure.
const Unknown Fault = 0

const (
	wrongLoop Fault = iota + 1
	stopsOneEarly
	stopsOneLate
	stopsEarly
	stopsLate
	wrongStop
	startsOneEarly
	startsOneLate
	wrongStart
	wrongStep
	wrongItems
	shouldRepeat
	shouldNotRepeat

	wrongCondition
	wrongBoundary
	reversedCondition
	tooWide
	tooNarrow
	assignsInCondition

	wrongOutput
	wrongText
	wrongSpacing
	wrongCapitals
	wrongFormat
	wrongReading
	printsForReturn
	discardsResult

	wrongValue
	wrongResult
	wrongFirstValue
	noFirstValue
	wrongType
	wholeType
	wrongSize
	dropsFraction
	keepsFraction
	indexOffByOne
	wrongElement
	wrongVariable
	wrongFunction
	wrongOperation
	wrongGrouping
	wrongNumber
	swapped
	wrongArguments

	missingCode
	missingStatement
	missingOutput
	missingCase
	missingGuard
	missingLoop
	extraCode
	extraOutput

	misplaced
	belongsOutsideLoop
	belongsInsideLoop
	belongsOutsideBranch
	belongsInsideBranch
	comesEarly
	comesLate
	faultCount
)

var sentences = [faultCount]string{
	wrongLoop:       "The loop does not repeat as it should.",
	stopsOneEarly:   "The loop stops one step early.",
	stopsOneLate:    "The loop goes one step too far.",
	stopsEarly:      "The loop stops too early.",
	stopsLate:       "The loop goes on for too long.",
	wrongStop:       "The loop does not stop when it should.",
	startsOneEarly:  "The loop starts one step too early.",
	startsOneLate:   "The loop starts one step too late.",
	wrongStart:      "The loop starts from the wrong value.",
	wrongStep:       "The loop takes the wrong step from one round to the next.",
	wrongItems:      "The loop goes over the wrong values.",
	shouldRepeat:    "This runs at most once, but may need repeating.",
	shouldNotRepeat: "This repeats, but should run at most once.",

	wrongCondition:     "The condition does not test the right thing.",
	wrongBoundary:      "A comparison gives the wrong answer when its two sides are the same.",
	reversedCondition:  "The condition is the wrong way round.",
	tooWide:            "The condition holds in too many cases.",
	tooNarrow:          "The condition misses a case.",
	assignsInCondition: "The condition changes a variable, where it should only look at it.",

	wrongOutput:     "This line prints the wrong thing.",
	wrongText:       "The printed text differs from what is expected.",
	wrongSpacing:    "The spaces or line ends in the printed text differ from what is expected.",
	wrongCapitals:   "The capital and small letters in the printed text differ from what is expected.",
	wrongFormat:     "A value is printed in the wrong format.",
	wrongReading:    "The input is read in the wrong way.",
	discardsResult:  "The value that is worked out here is thrown away.",
	printsForReturn: "The value is shown on the screen, but the caller never gets it.",

	wrongValue:      "The wrong value is stored here.",
	wrongResult:     "The function gives back the wrong value.",
	wrongFirstValue: "The variable starts from the wrong value.",
	noFirstValue:    "A variable has no starting value.",
	wrongType:       "The wrong type is declared here.",
	wholeType:       "The type cannot hold a fraction.",
	wrongSize:       "An array has the wrong size.",
	dropsFraction:   "The division drops the fraction.",
	keepsFraction:   "The division keeps a fraction where a whole number is needed.",
	indexOffByOne:   "An index is off by one.",
	wrongElement:    "This line picks the wrong element.",
	wrongVariable:   "This line uses the wrong variable.",
	wrongFunction:   "This line calls the wrong function.",
	wrongOperation:  "The calculation uses the wrong operation.",
	wrongGrouping:   "The parts of the calculation are done in the wrong order.",
	wrongNumber:     "A number on this line is wrong.",
	swapped:         "Two values are in each other's places.",
	wrongArguments:  "A function is given the wrong values to work with.",

	missingCode:      "Something is missing here.",
	missingStatement: "A statement is missing here.",
	missingOutput:    "Some output is missing here.",
	missingCase:      "There is a case that is not dealt with here.",
	missingGuard:     "This should run only in some cases.",
	missingLoop:      "This needs to be repeated.",
	extraCode:        "Something on this line should not be there.",
	extraOutput:      "This line prints something that is not expected.",

	misplaced:            "This is in the wrong place.",
	belongsOutsideLoop:   "This belongs outside the loop.",
	belongsInsideLoop:    "This belongs inside a loop.",
	belongsOutsideBranch: "This should not depend on the condition above it.",
	belongsInsideBranch:  "This belongs in a branch that runs only in some cases.",
	comesEarly:           "This comes too early.",
	comesLate:            "This comes too late.",
}

// String returns a teacher's sentence for the fault, which is empty for Unknown.
func (f Fault) String() string { return sentences[f] }
