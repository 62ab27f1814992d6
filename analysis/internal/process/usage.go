package process

import "time"

// Usage is what a program and the processes that it started hold at one moment.
type Usage struct {
	Processes []int         // their ids
	Busy      time.Duration // processor time so far
	Memory    int64         // resident bytes
	Running   bool          // a thread has the processor or waits for its turn
}
