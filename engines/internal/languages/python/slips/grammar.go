package slips

// objection is why Python refuses a statement.
type objection uint8

const (
	unexpected objection = iota // the grammar has no place for the token
	notATarget                  // what is left of this '=' cannot be assigned to
	misplacedArgument
	misplacedParameter
	leadingZero
	badField // of an f-string
	badEscape
)

// recogniser reads one statement by the grammar of the newest Python, and finds the token at which that fails.
// Tree-sitter cannot do this job: it accepts Python 2, and reads past a slip without saying where it was.
// Where the grammar has fine points that no beginner meets, the recogniser lets them pass.
type recogniser struct {
	tokens []token
	at     int
	failed bool
	why    objection
}

// recognise returns the index of the token at which some lines stop being Python, or -1 if they never do.
func recognise(tokens []token) (stuck int, why objection) {
	start, depth := 0, 0
	for i := range tokens {
		depth += nesting(tokens[i])
		if i+1 < len(tokens) && (!tokens[i+1].first || depth > 0) {
			continue
		}
		r := recogniser{tokens: tokens[start : i+1]}
		r.statement()
		if r.failed || r.at < len(r.tokens) {
			return start + r.at, r.why
		}
		start = i + 1
	}
	return -1, unexpected
}

func isStatement(tokens []token) bool {
	stuck, _ := recognise(tokens)
	return stuck < 0
}

func isExpression(tokens []token) bool {
	r := recogniser{tokens: tokens}
	r.expressions()
	return !r.failed && r.at == len(tokens)
}

// peek returns a token ahead. There are none after a failure, so every loop ends by itself.
func (r *recogniser) peek(ahead int) token {
	if r.failed || r.at+ahead >= len(r.tokens) {
		return token{}
	}
	return r.tokens[r.at+ahead]
}

func (r *recogniser) sees(texts ...string) bool { return r.peek(0).is(texts...) }

func (r *recogniser) accept(texts ...string) bool {
	if !r.sees(texts...) {
		return false
	}
	r.at++
	return true
}

func (r *recogniser) fail(why objection) {
	if !r.failed {
		r.failed = true
		r.why = why
	}
}

func (r *recogniser) expect(text string) {
	if !r.accept(text) {
		r.fail(unexpected)
	}
}

func (r *recogniser) name() {
	if r.peek(0).kind != name || isConstant(r.peek(0)) {
		r.fail(unexpected)
		return
	}
	r.at++
}

func isConstant(t token) bool { return t.is("True", "False", "None") }

// list reads items with commas between them, and perhaps one after the last.
func (r *recogniser) list(item func()) {
	item()
	for r.accept(",") && r.seesValue() {
		item()
	}
}

func (r *recogniser) statement() {
	if r.accept("@") {
		r.expression()
		return
	}
	if r.softHeader() {
		return
	}
	if r.header() {
		r.expect(":")
		if r.sees("") {
			return
		}
	}
	r.simple()
	for r.accept(";") && !r.sees("") {
		r.simple()
	}
}

// softHeader reads a 'match' or 'case' line, whose first word may be a plain name elsewhere.
func (r *recogniser) softHeader() bool {
	if !r.sees("match", "case") {
		return false
	}
	trial := *r
	trial.at++
	isMatch := r.sees("match")
	trial.list(func() {
		trial.starred(trial.disjunction)
		if trial.accept("as") {
			trial.name()
		}
	})
	if !isMatch && trial.accept("if") {
		trial.expression()
	}
	trial.expect(":")
	if !trial.failed && isMatch && trial.sees("") {
		*r = trial
		return true
	}
	// A pattern may have 'as' at any depth, so a case is let pass if it ends as one.
	isPattern := r.peek(1).startsValue() && r.tokens[len(r.tokens)-1].is(":") && len(pair(r.tokens).unpaired) == 0
	if !isMatch && (!trial.failed || isPattern && trial.at < len(r.tokens) && r.tokens[trial.at].is("as")) {
		r.at = len(r.tokens)
		return true
	}
	return false
}

// header reads the line that opens a block, up to its colon. It reports whether the statement is such a line.
func (r *recogniser) header() bool {
	if r.sees("async") && r.peek(1).is("def", "for", "with") {
		r.at++
	}
	switch {
	case r.accept("if", "elif", "while"):
		r.expression()
	case r.accept("else", "try", "finally"):
	case r.accept("for"):
		r.loopTargets()
		r.expressions()
	case r.accept("except"):
		r.accept("*")
		if !r.sees(":", "") {
			r.aliased()
		}
	case r.accept("with"):
		r.withItems()
	case r.accept("def"):
		r.name()
		r.typeParameters()
		r.expect("(")
		r.parameters(")")
		r.expect(")")
		if r.accept("->") {
			r.expression()
		}
	case r.accept("class"):
		r.name()
		r.typeParameters()
		if r.accept("(") {
			r.arguments()
		}
	default:
		return false
	}
	return true
}

func (r *recogniser) loopTargets() {
	r.list(func() {
		if r.starred(r.primary) != target {
			r.fail(unexpected)
		}
	})
	r.expect("in")
}

func (r *recogniser) aliased() {
	r.expression()
	if r.accept("as") {
		r.primary()
	}
}

func (r *recogniser) withItems() {
	trial := *r
	trial.expect("(")
	trial.list(trial.aliased)
	trial.expect(")")
	if trial.sees(":") {
		*r = trial
		return
	}
	r.list(r.aliased)
}

func (r *recogniser) typeParameters() {
	if !r.accept("[") {
		return
	}
	r.parameters("]")
	r.expect("]")
}

// parameters reads those of a function or a lambda, up to the token that ends them.
func (r *recogniser) parameters(end string) {
	needsDefault, starred := false, false
	for !r.sees(end, "") {
		start := r.at
		starred = r.accept("*", "**") || starred
		if !r.accept("/") && (r.at == start || !r.sees(",")) {
			r.name()
		}
		if end != ":" && r.accept(":") {
			r.starred(r.expression)
		}
		if r.accept("=") {
			r.expression()
			needsDefault = true
		} else if needsDefault && !starred && !r.failed && !r.tokens[start].is("/") && r.sees(",", end) {
			r.at = start
			r.fail(misplacedParameter)
		}
		if !r.accept(",") {
			return
		}
	}
}

func (r *recogniser) simple() {
	switch {
	case r.accept("pass", "break", "continue"):
	case r.accept("return"):
		if r.seesValue() {
			r.expressions()
		}
	case r.accept("raise"):
		if r.seesValue() {
			r.expression()
		}
		if r.accept("from") {
			r.expression()
		}
	case r.accept("del", "assert"):
		r.expressions()
	case r.accept("global", "nonlocal"):
		r.list(r.name)
	case r.accept("import"):
		r.list(r.imported)
	case r.accept("from"):
		r.importFrom()
	case r.sees("type") && r.peek(1).kind == name && r.peek(2).is("=", "["):
		r.at += 2
		r.typeParameters()
		r.expect("=")
		r.expression()
	default:
		r.assignment()
	}
}

func (r *recogniser) dottedName() {
	r.name()
	for r.accept(".") {
		r.name()
	}
}

func (r *recogniser) imported() {
	r.dottedName()
	if r.accept("as") {
		r.name()
	}
}

func (r *recogniser) importFrom() {
	relative := false
	for r.accept(".", "...") {
		relative = true
	}
	if !relative || !r.sees("import") {
		r.dottedName()
	}
	r.expect("import")
	switch {
	case r.accept("*"):
	case r.accept("("):
		r.list(r.imported)
		r.expect(")")
	default:
		r.list(r.imported)
	}
}

const augmenters = "+= -= *= /= //= %= **= &= |= ^= <<= >>= @="

func (r *recogniser) assignment() {
	if r.peek(1).is(":=") {
		r.at++
		r.fail(unexpected)
	}
	left := r.expressions()
	if left == target && r.peek(1).text != "" && r.accept(":") {
		r.expression()
	}
	for r.sees("=") || r.peek(0).in(augmenters) {
		if left != target {
			r.fail(notATarget)
			return
		}
		r.at++
		left = r.expressions()
	}
}
