package recovery

import (
	"fmt"
	"hash/crc32"
	"strings"
	"unsafe"

	"hookctl/internal/strs"
)

const (
	// Prefix starts the name of every file that we save.
	Prefix = "hk-"
	// MovedPrefix starts the name of a file with text that a compaction moved out of a
	// conversation. We never prune those: they go when the client deletes the conversation.
	MovedPrefix = Prefix + "moved-"
	// Extension ends the name of a file that an agent may be sent to.
	Extension = ".txt"

	// resultsFolder is where Claude Code saves a conversation's long results.
	resultsFolder = "tool-results"
)

// nameOf follows from the content, so the same output gets the same footer.
// Digits cost fewer tokens than hex.
func nameOf(output string) string { return Prefix + checksum(output) + Extension }

// MovedName is the name for a file of a compaction. It too follows from the content.
func MovedName(content, extension string) string { return MovedPrefix + checksum(content) + extension }

func checksum(text string) string {
	content := unsafe.Slice(unsafe.StringData(text), len(text)) // A copy could take 64 MB.
	return fmt.Sprintf("%09d", crc32.ChecksumIEEE(content)%1e9)
}

// Mentioned reports cheaply whether a command might name a file for which IsFile holds.
func Mentioned(command string) bool { return strs.Contains(command, Prefix, resultsFolder) }

// IsFile reports whether a file of that name, in a folder of that name, holds saved
// text: ours, or what the client saved.
func IsFile(folder, name string) bool {
	ours := strings.HasPrefix(name, Prefix) && strings.HasSuffix(name, Extension)
	return ours || name != "" && folder == resultsFolder
}

// NamesFullOutput reports whether a path or a command names a full output that we saved.
func NamesFullOutput(text string) bool {
	_, rest, _ := strings.Cut(text, Prefix)
	for ; rest != ""; _, rest, _ = strings.Cut(rest, Prefix) {
		if strs.IsDigit(rest[0]) && strings.HasPrefix(strings.TrimLeft(rest, "0123456789"), Extension) {
			return true
		}
	}
	return false
}
