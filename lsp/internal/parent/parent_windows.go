package parent

import (
	"context"
	"os"
)

func open(pid int) (func(context.Context) error, error) {
	process, err := os.FindProcess(pid)
	return func(context.Context) error {
		_, err := process.Wait() // here any process can be waited for
		return err
	}, err
}
