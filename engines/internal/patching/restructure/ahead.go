package restructure

import "darn/engines/internal/common/rewrite"

// lookaheads has a loop test the value that its body will use, where the body steps the tested variable first.
func lookaheads(s *statement) {
	const chance = 0.15
	test, bodies := s.node.Get("condition"), bodiesOf(s.node)
	if !s.language.TestsAhead || !s.node.Is("while") || !test.Does("<", "<=", ">", ">=") || len(bodies) == 0 {
		return
	}
	counter, step := test.Get("left"), bodies[0][0].Item(0)
	if len(bodies[0]) < 2 || !step.Does("+=", "-=", "++", "--") || !step.Item(0).Same(counter) {
		return
	}
	amount := "1"
	if step.Is("assign") {
		amount = step.Item(1).Text()
	}
	if step.Item(1).Is("binary", "choice") {
		amount = "(" + amount + ")"
	}
	ahead := " " + step.Operator().Kind[:1] + " " + amount
	title := "Change to " + rewrite.Quoted(counter.Text()+ahead+s.File.Text[counter.End:test.End])
	s.offer(chance, title, edit(counter.End, counter.End, ahead))
}
