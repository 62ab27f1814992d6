package checks

// hints stand in for the messages of the checks that can quote or name their own patch.
var hints = map[string]string{
	"assignment-in-condition": "This condition gives a variable a new value, and compares nothing.",
	"discarded-result":        "The result of this is dropped, so it changes nothing.",
	"fall-through":            "When this case ends, the next one runs too.",
	"format-type":             "The format and this value do not suit each other.",
	"loop-direction":          "This loop counts away from its limit, so it never starts or never ends.",
	"reversed-compound":       "This only sets the variable, and does not change it by that much.",
	"uncalled-method":         "This is only named, and never called.",
	"wrong-arguments":         "These are not the arguments that this function takes.",
}

// Hint says what is wrong, and not what to write.
func (f Finding) Hint() string {
	if hint, ok := hints[f.Code]; ok {
		return hint
	}
	return f.Message
}
