package terse

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheCacheAgreesWithRewriteAndIsBounded(t *testing.T) {
	longest := strings.Repeat("fix the bug ", MaxSize)[:MaxSize]
	texts := []string{longest, longest + "x"}
	for i := range maxCached + 1 {
		texts = append(texts, fmt.Sprint("Please fix the bug ", i))
	}
	var cache Cache
	for _, text := range texts {
		first, again := cache.Rewrite(text), cache.Rewrite(text)
		if first != Rewrite(text) || again != first {
			t.Errorf("%.40q differs", text)
		}
	}
	if len(cache.short) > maxCached {
		t.Errorf("it holds %d prompts", len(cache.short))
	}
}
