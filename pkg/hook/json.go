package hook

import (
	"fmt"

	json "github.com/goccy/go-json"
)

// Decode reads the call's event into the given struct, whose strings may point into Input.
func (c Call) Decode(event any) error {
	if err := json.UnmarshalWithOption(c.Input, event, json.DecodeNoCopyString()); err != nil {
		return fmt.Errorf("malformed event: %w", err)
	}
	return nil
}

// Encode spells a reply.
func Encode(reply any) ([]byte, error) {
	return json.MarshalWithOption(reply, json.DisableHTMLEscape())
}
