package checks

import "fmt"

var textAsNumber = check{
	code: "text-as-number", at: []string{"binary"},
	look: func(s *scene, n *node) *Finding {
		if !n.Does("+", "-", "/", "//", "**") && !n.Does(comparisons...) {
			return nil
		}
		text, number := sides(n)
		if s.typeOf(text) != "str" {
			text, number = number, text
		}
		if kind := s.typeOf(number); s.typeOf(text) != "str" || kind != "int" && kind != "float" || n.Within("try") != nil {
			return nil
		}
		f := found(n, "%s is text, and %s is a number.", text, number)
		switch value := s.onlyValue(text); {
		case s.library(value, "input"):
			f.Span = value.Span
			f.Message = fmt.Sprintf("'input' gives text, and line %d uses it as a number.", n.Line()+1)
			return f.patch(wrap(value, s.typeOf(number)+"(", ")")...)
		case n.Does("+") && (text.Is("string") || !literal(number)):
			return f.patch(wrap(number, "str(", ")")...)
		}
		return f.patch(wrap(text, "int(", ")")...)
	},
	python: []string{
		"age = «input()→int(input())»\nif age > 17: print(age)",
		`print("Total: " + «len(a)→str(len(a))»)`,
		"t = input()\nif «t[0]→int(t[0])» == 1: print(t)",
		"age = input()\nage = int(age)\nprint(age + 1)",
		`print("-" * 10)`,
	},
}
