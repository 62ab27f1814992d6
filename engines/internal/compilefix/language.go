package compilefix

// Language is what compile fixes need to know of a language.
type Language struct{}
