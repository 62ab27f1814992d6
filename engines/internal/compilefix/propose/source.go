package propose

import (
	"slices"

	"darn/analysis"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/compilefix/macer"
)

// The names of the sources that other code treats apart.
const (
	MACER       = macer.Generator
	FixIt       = "fix-it"
	Declaration = "declaration"
	// Course is the source of the fixes that only a course's own rules make.
	Course = "course"

	spelling      = "spelling"
	redeclaration = "redeclaration"
)

// Source is one way of finding fixes. A language lists its own in Language.Sources.
type Source struct {
	// Name is shown as a fix's engine, and stored course fixers refer to it. Sources may share a name.
	Name string
	// Suggest is called for every error, so it should first ask whether this one is its kind. It must bear
	// half-typed code. What it suggests need not be right, since the compiler checks each.
	Suggest func(*Problem) []Suggestion
}

// sharedSources serve every language.
var sharedSources = []Source{
	{MACER, learnedRepairs},
	{FixIt, fixIts},
	{Declaration, declarations},
	{spelling, spellings},
	{"brace", braces},
	{"closing", closings},
	{typographySource, typography},
	{"wrapping", wrappings},
	{"quoting", quotings},
	{"argument", arguments},
	{"operator", operators},
	{"else", elses},
	{redeclaration, redeclarations},
	{"scope", scopes},
}

// rankedSources names the sources whose evidence the ranker reads, in the order of its inputs. Any change to it
// raises Fit. A source works without being here: it is then ranked by its edits, and by any Confidence that it states.
var rankedSources = []string{
	MACER, FixIt, Declaration, spelling, "import", "brace", "closing", "typography", "indentation", "prototype",
	"completion", "wrapping", "quoting", "argument", "operator", "else", redeclaration,
}

// sources returns all that serve a language: the ranked ones in the ranker's order, and then the others. For an
// unlearned error, the compiler is the only shared one.
func (l *Language) sources(unlearned bool) []Source {
	position := func(s Source) int {
		if i := slices.Index(rankedSources, s.Name); i >= 0 {
			return i
		}
		return len(rankedSources)
	}
	all := slices.Concat(sharedSources, l.Sources)
	if unlearned {
		all = append([]Source{{FixIt, fixIts}}, l.Sources...)
	}
	slices.SortStableFunc(all, func(a, b Source) int { return position(a) - position(b) })
	return all
}

// Suggestion is what a source offers. Make one with Suggest.
type Suggestion struct {
	patch.Patch
	// Evidence is whatever the source knows that bears on being right. The ranker learns what it means.
	Evidence [3]float32
	// Confidence, if not 0, is the share of the probability that the suggestion takes. The ranked ones share the rest.
	Confidence float64
	Reason

	noFix   bool
	orSwap  bool // though there is otherwise no fix, the name may be a slip for another variable's
	orMore  bool // the ranker may raise it above its Confidence
	unmasks bool
}

// Reason is what a source knows of an error's cause. Both parts are "" if it knows nothing.
type Reason struct {
	// Cause is a sentence that a teacher would say.
	Cause string
	// Hint is a form of it that does not say what to write.
	Hint string
}

// Suggest makes a suggestion. The edits are in the file's order, and do not overlap. The rule says which of the
// source's ways this is, and may be "". There are at most three numbers of evidence.
func Suggest(edits analysis.Edits, title, rule string, evidence ...float32) Suggestion {
	s := Suggestion{Patch: patch.Patch{Edits: edits, Title: title, Origin: patch.Origin{Rule: rule}}}
	copy(s.Evidence[:], evidence)
	return s
}

// WithConfidence states how often such a suggestion is the author's own fix. It is for a source that the ranker
// was not fitted to. From 0.9 up, an editor may apply the fix unseen.
func (s Suggestion) WithConfidence(probability float64) Suggestion {
	s.Confidence = probability
	return s
}

// AtLeast is WithConfidence for a ranked source whose mistake is too rare in the data for the ranker to be sure of.
// The ranker may still give the suggestion more.
func (s Suggestion) AtLeast(probability float64) Suggestion {
	s.Confidence = probability
	s.orMore = true
	return s
}

// Unmasking says that the mistake keeps the compiler from reading other code, so that an error which appears in that
// code once it is mended was there all along. It is for a source that is sure without the compiler's word.
func (s Suggestion) Unmasking() Suggestion {
	s.unmasks = true
	return s
}

// Because gives the error's cause in a teacher's sentence, and a form of it that does not say what to write.
func (s Suggestion) Because(cause, hint string) Suggestion {
	s.Reason = Reason{Cause: cause, Hint: hint}
	return s
}

// NoFix says that a source knows the error's cause, and that no edit mends it safely: a library is missing, say.
// Every proposal for that error is then only a guess.
func NoFix(cause, hint string) Suggestion {
	return Suggestion{Reason: Reason{Cause: cause, Hint: hint}, noFix: true}
}
