package explain

import "regexp"

var (
	// advice is where gcc, clang and Python go on from what is wrong to what to write. javac never does.
	advice = regexp.MustCompile(`(?i)(?:[;,.] | \()(?:did you |do you mean|maybe |perhaps |try |consider |use |` +
		`remove |insert |add |replace |take the address |dereference with |prefix with |place parenth).*`)
	mustUseTag = regexp.MustCompile(`must use '\w+' tag to refer to type`)
)

// WithoutAdvice returns a compiler's message without its suggestion of a fix.
func WithoutAdvice(message string) string {
	return mustUseTag.ReplaceAllString(advice.ReplaceAllString(message, ""), "unknown type name")
}
