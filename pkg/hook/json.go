package hook

import (
	"fmt"

	json "github.com/goccy/go-json"
)

// Decode reads the call's event into the given struct.
func (c Call) Decode(event any) error {
	if err := json.Unmarshal(c.Input, event); err != nil {
		return fmt.Errorf("malformed event: %w", err)
	}
	return nil
}

// Encode spells a reply.
func Encode(reply any) ([]byte, error) {
	return json.MarshalWithOption(reply, json.DisableHTMLEscape())
}
