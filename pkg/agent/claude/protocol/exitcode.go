package protocol

import (
	"strconv"
	"strings"
)

// CutExitCode splits the client's text for a failed command. The code is 0 for an error in the client's own words.
func CutExitCode(text string) (code int, output string) {
	first, output, _ := strings.Cut(text, "\n")
	if number, ok := strings.CutPrefix(first, "Exit code "); ok {
		code, _ = strconv.Atoi(number)
	}
	return code, output
}
