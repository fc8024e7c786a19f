package route

import (
	"cmp"

	"hookctl/pkg/config"
	"hookctl/pkg/proxy/terse"
	"hookctl/pkg/proxy/wire"
)

// Decision says where one request goes and how its body changes.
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
	shortener    *terse.Cache
	key          string // empty for a request that must not move the pin
	pinned, next pin
}

// FallBack hands the request to the default upstream, with the client's model.
func (d *Decision) FallBack() {
	d.Route, d.Target, d.next.Down = Default, config.Route{}, true
	d.Why = "route " + d.next.Route + " could not answer this thread"
}

// IsRouted reports whether the back end or the model differs from the client's choice.
func (d *Decision) IsRouted() bool { return d.Target.Backend != "" || d.Model() != d.request.Model }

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
	if d.Target.Backend != "" {
		edits = append(edits, d.request.KeepOnlyTheQuestion()...)
	}
	changes := Changes{Terse: d.next.Terse, ThinkingRemoved: removed}
	for _, prompt := range d.prompts {
		if !d.next.Terse || !prompt.typed {
			continue
		}
		if short := d.shortener.Rewrite(prompt.text); short != prompt.text {
			edits = append(edits, prompt.block.SetText(short))
			changes.TerseBytes += len(prompt.text) - len(short)
		}
	}
	return d.request.Apply(edits), changes
}
