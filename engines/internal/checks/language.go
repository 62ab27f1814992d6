package checks

// Language is what the checks need to know of a language.
type Language struct{}
