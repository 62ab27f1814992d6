package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"darn/engines"
	"darn/engines/settings"
	"darn/models"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Try the compiler and the model, and say how to mend what does not work",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return doctor(cmd.Context()) },
	}
}

func doctor(ctx context.Context) error {
	result := clean
	row := func(name, fact string, err error) {
		if err != nil {
			fact, result = "PROBLEM: "+err.Error(), problem
		}
		fmt.Printf("%-9s %s\n", name, fact)
	}
	row("darn", version, nil)
	s, err := settings.For("", settings.Request{})
	if err != nil {
		return err
	}
	var engine engines.Engine
	defer engine.Close()
	program, err := engine.Open(ctx, engines.Source{Language: "c", Text: "#include <stdio.h>\nint main(void) { return 0; }\n", Settings: s})
	if err != nil {
		return err
	}
	c, err := engine.Compiler(ctx, s)
	switch errs := program.Errors(); {
	case err != nil || program.CompilerTrouble != nil:
		row("compiler", "", program.CompilerTrouble)
	case len(errs) > 0:
		row("compiler", "", fmt.Errorf("%s rejects a correct program (%s); install the C library's headers", c.Version, errs[0].Message))
	default:
		row("compiler", c.Version, nil)
	}

	installed, err := models.Installed()
	if err == nil {
		_, err = program.Lines(ctx)
	}
	if installed.HasRuntime {
		row("runtime", installed.Runtime, nil)
	}
	row("model", fmt.Sprintf("%s on the CPU, in %s", models.Backbone(), installed.Backbone), err)
	return result
}
