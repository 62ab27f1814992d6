package feature

// Language is how the trained heads are told a program's language. Each head reads the flags that it was fitted to.
type Language struct{ IsC, IsPython, IsJava bool }
