package checks

// AllExamples returns each check's examples, by its code.
func AllExamples() map[string]Examples {
	all := map[string]Examples{}
	for _, c := range checks {
		all[c.code] = c.examples
	}
	return all
}
