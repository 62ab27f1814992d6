package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"darn/engines"
	"darn/models"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Try the compilers and the model, and say how to mend what does not work",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return doctor(cmd.Context()) },
	}
}

var samples = []engines.Source{
	{Language: "c", Text: "#include <stdio.h>\nint main(void) { return 0; }\n"},
	{Language: "python", Text: "print(1)\n"},
	{Language: "java", Text: "class Main { String name; }\n"},
}

func doctor(ctx context.Context) (err error) {
	result := clean
	row := func(name, fact string, err error) {
		if err != nil {
			fact, result = "PROBLEM: "+err.Error(), problem
		}
		fmt.Printf("%-9s %s\n", name, fact)
	}
	row("darn", version, nil)
	var engine engines.Engine
	defer engine.Close()
	var program *engines.Program
	for _, sample := range samples {
		if program, err = engine.Open(ctx, sample); err != nil {
			return err
		}
		trouble := cmp.Or(program.SettingsTrouble, program.CompilerTrouble)
		if errs := program.Errors(); len(errs) > 0 {
			trouble = fmt.Errorf("%s rejects a correct program (%s); install its standard library", program.Compiler, errs[0].Message)
		}
		row(sample.Language, program.Compiler, trouble)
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
