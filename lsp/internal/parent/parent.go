// Package parent waits for the end of a process that darn did not start, at no cost meanwhile.
// It knows nothing of the protocol.
package parent

import "context"

// Watch calls ended when a process ends, unless ctx has ended first. A process that cannot be seen to begin with,
// as from inside a container, is not watched; nor is any on a system that could only be polled.
func Watch(ctx context.Context, pid int, ended func()) {
	wait, err := open(pid)
	if err != nil {
		return
	}
	go func() {
		if wait(ctx) == nil && ctx.Err() == nil {
			ended()
		}
	}()
}
