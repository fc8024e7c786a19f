package compact

import (
	"slices"
	"testing"
)

func TestNamesAreFoundWhole(t *testing.T) {
	var names []string
	EachName("parseConfig(MAX_SIZE) Plain words, aB 12345 in commit abcdef1", func(name string) {
		names = append(names, name)
	})
	if want := []string{"parseConfig", "MAX_SIZE", "abcdef1"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}

func TestALineThatOccursTwiceDoesNotTellWhereAnEditWas(t *testing.T) {
	const line = "return nil\n"
	for text, want := range map[string][]bool{"first\n" + line: {false, true}, line + line: {false, false}} {
		p := &passage{text: text}
		p.readLines()
		p.markReplaced([]replacement{replacementOf(Change{Old: line + "not in this copy\n"})})
		if !slices.Equal(p.stale, want) {
			t.Errorf("%q: got %v", text, p.stale)
		}
	}
}
