package terse

import "sync"

// maxCached prompts of MaxSize take 32 MiB with their short forms.
const maxCached = 2048

// Cache rewrites each prompt once, though every request repeats all the earlier ones.
// The zero Cache is ready, and it is safe for parallel use.
type Cache struct {
	mu    sync.Mutex
	short map[string]string
}

// Rewrite returns what the function Rewrite does.
func (c *Cache) Rewrite(text string) string {
	if len(text) > MaxSize {
		return text
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	short, found := c.short[text]
	if !found {
		if c.short == nil || len(c.short) == maxCached {
			c.short = map[string]string{}
		}
		short = Rewrite(text)
		c.short[text] = short
	}
	return short
}
