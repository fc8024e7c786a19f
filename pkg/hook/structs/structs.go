// Package structs reads events into structs, and spells replies from them. A program pays at each start
// for linking the reflection behind that, so posttool, which follows every tool call, uses hook.Object.
package structs

import (
	"fmt"

	json "github.com/goccy/go-json"

	"hookctl/pkg/hook"
)

// Decode reads the call's event into the given struct, whose strings may point into Input.
func Decode(call hook.Call, event any) error {
	if err := json.UnmarshalWithOption(call.Input, event, json.DecodeNoCopyString()); err != nil {
		return fmt.Errorf("malformed event: %w", err)
	}
	return nil
}

// Encode spells a reply.
func Encode(reply any) ([]byte, error) {
	return json.MarshalWithOption(reply, json.DisableHTMLEscape())
}
