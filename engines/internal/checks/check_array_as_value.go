package checks

import "fmt"

var arrayAsValue = check{
	code: "array-as-value",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		receiver, first := Receiver(n), Argument(n, 0)
		arrays := p.traits.LibraryClass(p, "Arrays")
		if CallsMethod(n, "equals") && isPointer(p.TypeOf(receiver)) && first != nil {
			return found(n, "An array's 'equals' asks whether both are the same array, and ignores their contents.").
				patch(replace(n, fmt.Sprintf("%s.equals(%s, %s)", arrays, receiver.Text(), first.Text())))
		}
		prints := CallsMethod(n, "print", "println") && receiver.Text() == "System.out"
		if prints && isPointer(p.TypeOf(first)) && p.TypeOf(first) != "char*" {
			return found(n, "This prints the identity of %s, and not its contents.", first).
				patch(wrap(first, arrays+".toString(", ")")...)
		}
		return nil
	},
	examples: Examples{
		Java: []string{
			`System.out.println(«a→Arrays.toString(a)»);`,
			`int[] b = {1}; ok = «a.equals(b)→Arrays.equals(a, b)»;`,
			`char[] letters = {'a'}; System.out.println(letters);`,
		},
	},
}
