//go:build !linux && !darwin && !windows

package parent

import (
	"context"
	"errors"
)

func open(int) (func(context.Context) error, error) { return nil, errors.ErrUnsupported }
