package transcript

import "cmp"

// The readers decode different parts of a line, since each pays for every byte that it decodes. These parts they share.

// header tells what a record is, and where it stands in the conversation.
type header struct {
	Type          string `json:"type"`
	Subtype       string `json:"subtype"`
	UUID          string `json:"uuid"`
	Parent        string `json:"parentUuid"`
	LogicalParent string `json:"logicalParentUuid"`
	Cwd           string `json:"cwd"`
	Sidechain     bool   `json:"isSidechain"`
	Meta          bool   `json:"isMeta"`
	Summary       bool   `json:"isCompactSummary"`
	APIError      bool   `json:"isApiErrorMessage"`
}

func (h *header) isMessage() bool { return h.Type == "user" || h.Type == "assistant" }

func (h *header) isCompaction() bool { return h.Subtype == "compact_boundary" }

// attachmentHeader tells what the client has attached to a message, and for whom.
type attachmentHeader struct {
	Type   string `json:"type"`
	Mode   string `json:"commandMode"`
	Meta   bool   `json:"isMeta"`
	Origin origin `json:"origin"`
}

// isTyped reports a message that a person typed while the agent worked.
func (a *attachmentHeader) isTyped() bool {
	byPerson := !a.Meta && !a.Origin.machine()
	return a.Type == "queued_command" && cmp.Or(a.Mode, "prompt") == "prompt" && byPerson
}

// origin is who sent a message. Older clients do not say.
type origin struct {
	Kind string `json:"kind"`
}

func (o origin) machine() bool { return o.Kind != "" && o.Kind != "human" }

// plainText is the content of a message that is a string in place of a list of blocks. It is decoded
// apart, since a type that takes both would cost a second pass over every list.
func plainText(line []byte) string {
	var plain struct {
		Message struct {
			Content string `json:"content"`
		} `json:"message"`
	}
	decode(line, &plain)
	return plain.Message.Content
}
