package compiler

import "darn/analysis/internal/languages/java"

// JavaBeside returns the java of a javac's JDK.
func JavaBeside(javac string) string { return java.Beside(javac) }

// JavaPackage returns a file's package, and the folder that the package's own folders stand in.
func JavaPackage(path, text string) (name, root string) { return java.Package(path, text) }
