package recall

import (
	"hookctl/internal/parallel"
	"hookctl/pkg/agent/claude/transcript"
)

// batchBytes is how much text is worth handing to another core.
const batchBytes = 128 << 10

// matcher matches messages on other cores while the caller reads on, and adds them to a ranking in order.
type matcher struct {
	ranking *ranking
	queue   parallel.Queue
	batch   []*candidate
	bytes   int
}

func (m *matcher) add(path string, speech transcript.Speech) {
	const bytesBesideText = 256
	m.batch = append(m.batch, &candidate{Speech: speech, path: path})
	if m.bytes += len(speech.Text) + bytesBesideText; m.bytes >= batchBytes {
		m.startBatch()
	}
}

func (m *matcher) startBatch() {
	batch := m.batch
	m.batch, m.bytes = nil, 0
	m.queue.Add(func() {
		for _, c := range batch {
			c.match, _ = m.ranking.query.match(c.Text)
		}
	}, func() {
		for _, c := range batch {
			m.ranking.add(c)
		}
	})
}

// flush returns once the ranking has all messages.
func (m *matcher) flush() {
	m.startBatch()
	m.queue.Flush()
}
