// Package pages makes memory cheaper for a short-lived process that works through megabytes.
// Such a process otherwise spends a third of its time on page faults and on collecting garbage.
package pages

import "runtime/debug"

// CollectSeldom is for work that makes much garbage and keeps little. It lets
// the heap grow to five times what is in use, as long as that is within the limit in bytes.
func CollectSeldom(limit int64) {
	const growthPercent = 400
	debug.SetGCPercent(growthPercent)
	debug.SetMemoryLimit(limit)
}
