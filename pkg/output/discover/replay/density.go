package replay

import "hookctl/internal/tokens"

const (
	// smallestSample is a text large enough that the client's reminders beside it do not count.
	smallestSample = 4000
	// A sample outside these bounds in bytes a token was not text alone: it had a picture, say.
	densest, sparsest = 1, 8
)

// density is how many tokens a conversation's texts were billed for their bytes.
// That depends on the model and the language, so it is measured as the conversation goes.
type density struct{ bytes, tokens int64 }

// measure takes in that a request grew by so many tokens for so many bytes.
func (d *density) measure(size, billed int) {
	if size >= smallestSample && size >= densest*billed && size <= sparsest*billed {
		d.bytes, d.tokens = d.bytes+int64(size), d.tokens+int64(billed)
	}
}

// tokensIn goes by the usual estimate until there is a sample.
func (d *density) tokensIn(size int) int {
	if d.bytes == 0 {
		return tokens.OfBytes(size)
	}
	return int(int64(size) * d.tokens / d.bytes)
}
