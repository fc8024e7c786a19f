//go:build !linux

package pages

// PreferHuge does nothing here.
func PreferHuge([]byte) {}

// PrepareHeap does nothing here.
func PrepareHeap(int) {}
