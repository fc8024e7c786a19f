// Package stack gives the main goroutine, at once, the stack that a hook needs. Growing it step by step
// costs some twenty page faults. It imports nothing, so that it is initialised before most other packages.
package stack

func init() { grow(-1) }

// grow has a large frame, for which the runtime makes room even if it is never touched.
//
//go:noinline
func grow(index int) byte {
	if index < 0 {
		return 0
	}
	var frame [24 << 10]byte
	frame[index]++
	return frame[0]
}
