package mutation

// Language is what mutations need to know of a language.
type Language struct{}
