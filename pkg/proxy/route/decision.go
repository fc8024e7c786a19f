package route

import (
	"cmp"

	"hookctl/pkg/config"
	"hookctl/pkg/proxy/terse"
	"hookctl/pkg/proxy/wire"
)

// Decision is the fate of one request.
type Decision struct {
	// Route is a name in the config, or Default.
	Route string
	// Target has an empty Backend for the default upstream.
	Target config.Route
	Why    string
	Score  Score
	// First is set until the route has answered this thread once.
	First bool

	request      *wire.Request
	prompts      []prompt
	key          string // empty for a request that must not move the pin
	pinned, next pin
}

// FallBack hands the request to the default upstream, with the client's model.
func (d *Decision) FallBack() {
	d.Route, d.Target, d.next.Down = Default, config.Route{}, true
	d.Why = "the back end of route " + d.next.Route + " was down at its first request"
}

// Model is the model that the back end is asked for.
func (d *Decision) Model() string { return cmp.Or(d.Target.Model, d.request.Model) }

// Changes are the edits to a body, other than to its model.
type Changes struct {
	Terse           bool `json:"terse"`
	TerseBytes      int  `json:"terse_bytes_saved"`
	ThinkingRemoved int  `json:"thinking_blocks_removed"`
}

// Body is what the back end gets, in pieces.
func (d *Decision) Body() ([][]byte, Changes) {
	edits, removed := d.request.KeepThinkingOf(d.Target.Backend)
	edits = append(edits, d.request.SetModel(d.Target.Model))
	edits = append(edits, d.request.CapTokens(d.Target.MaxTokens)...)
	changes := Changes{Terse: d.next.Terse, ThinkingRemoved: removed}
	for _, prompt := range d.prompts {
		if !d.next.Terse || !prompt.typed {
			continue
		}
		if short := terse.Rewrite(prompt.text); short != prompt.text {
			edits = append(edits, prompt.block.SetText(short))
			changes.TerseBytes += len(prompt.text) - len(short)
		}
	}
	return d.request.Apply(edits), changes
}
