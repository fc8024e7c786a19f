package transcript

import (
	"strings"
	"testing"
)

func TestTheWindowKeepsAMessageWhoseTimeIsMalformed(t *testing.T) {
	const line = `{"type":"user","uuid":"a","timestamp":"soon","message":{"content":"Keep the old names."}}`
	window, err := ReadWindow(strings.NewReader(line))
	if err != nil || len(window.Messages) != 1 || window.Messages[0].Blocks[0].Text != "Keep the old names." {
		t.Errorf("%+v, %v", window.Messages, err)
	}
}
