package runner

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"hookctl/internal/private"
	"hookctl/pkg/filter"
)

// limits bound what an endless output costs.
type limits struct {
	// memory is how much of each end stays in memory.
	memory int
	// whole is the most that is filtered whole, and disk the most that is saved.
	whole, disk int64
}

func defaultLimits() limits { return limits{memory: 1 << 20, whole: filter.MaxSize, disk: 256 << 20} }

// capture holds an output back: a small one in memory, a large one in a recovery
// file. Where it has no file it streams instead, so that nothing is lost.
type capture struct {
	limits
	stdout io.Writer
	// newSpool returns nil if an output with this start should not be held back.
	newSpool func(head string) *os.File

	head, tail []byte
	size       int64
	spool      *os.File
	saved      int64
	streaming  bool
}

func (c *capture) Write(chunk []byte) (int, error) {
	if c.streaming {
		return c.stdout.Write(chunk)
	}
	if c.spool == nil {
		c.head = append(c.head, chunk...)
		c.size = int64(len(c.head))
		if len(c.head) <= c.memory {
			return len(chunk), nil
		}
		if c.spool = c.newSpool(string(c.head)); c.spool == nil || !c.save(c.head) {
			c.discard()
			return len(chunk), c.release()
		}
		return len(chunk), nil
	}
	if c.saved < c.disk && !c.save(chunk) {
		if err := c.release(); err != nil {
			return 0, err
		}
		return c.stdout.Write(chunk)
	}
	c.size += int64(len(chunk))
	if c.tail = append(c.tail, chunk...); len(c.tail) > 2*c.memory {
		c.tail = append(c.tail[:0], c.tail[len(c.tail)-c.memory:]...)
	}
	return len(chunk), nil
}

func (c *capture) save(chunk []byte) bool {
	_, err := c.spool.Write(chunk)
	if err == nil {
		c.saved += int64(len(chunk))
	}
	return err == nil
}

// partial reports an output of which the filter sees only the two ends.
func (c *capture) partial() bool { return c.size > c.whole }

// unsaved is the end of an output that passed the limit on disk, with a mark for
// what lies between.
func (c *capture) unsaved() []byte {
	missing := c.size - c.saved - int64(len(c.tail))
	if missing <= 0 {
		return c.tail[-missing:]
	}
	return fmt.Appendf(nil, "\n... [%d bytes not saved: the limit is %d MiB] ...\n%s", missing, c.disk>>20, c.tail)
}

// finish returns the text for the filter, and the file that holds it, if any.
func (c *capture) finish() (text, path string, err error) {
	if c.spool == nil {
		return string(c.head), "", nil
	}
	if _, err := c.spool.Write(c.unsaved()); err != nil {
		return "", "", err
	}
	if !c.partial() {
		text, err = private.Read(c.spool.Name(), c.whole)
		return text, c.spool.Name(), err
	}
	head, tail := c.head[:c.memory], c.tail[len(c.tail)-c.memory:]
	if end := bytes.LastIndexByte(head, '\n'); end >= 0 {
		head = head[:end+1]
	}
	tail = tail[bytes.IndexByte(tail[:len(tail)-1], '\n')+1:]
	return string(head) + string(tail), c.spool.Name(), nil
}

// release prints what was held back as it is, and lets the rest stream.
func (c *capture) release() error {
	defer c.discard()
	c.streaming = true
	if c.spool == nil {
		_, err := c.stdout.Write(c.head)
		return err
	}
	_, err := io.Copy(c.stdout, io.MultiReader(io.NewSectionReader(c.spool, 0, c.saved), bytes.NewReader(c.unsaved())))
	return err
}

// discard removes the file, which no footer names.
func (c *capture) discard() {
	if c.spool != nil {
		_ = errors.Join(c.spool.Close(), os.Remove(c.spool.Name()))
		c.spool = nil
	}
}
