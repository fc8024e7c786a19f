package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// Error is a mistake in a config file.
type Error struct {
	File    string
	Line    int
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Problem) }

// Parse decodes the text of a config file. Its errors name file and line.
func Parse(name, text string) (Config, error) {
	var config Config
	if strings.Contains(text, "\x00") {
		return config, &Error{name, 1, "the file is UTF-16, or not text: save it as UTF-8"}
	}
	text = strings.TrimPrefix(text, bom)
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&config)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return config, &Error{name, line, fmt.Sprintf("unknown key %q", strings.Join(unknown.Errors[0].Key(), "."))}
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		if stray := strayCharacter(bad, text); stray != "" {
			return config, &Error{name, line, stray}
		}
		return config, &Error{name, line, explain(bad)}
	}
	if err != nil {
		return config, fmt.Errorf("%s: %w", name, err)
	}
	return config, checkRepeats(name, text)
}

const wantedList = "a list in square brackets"

// explain says what a key takes, where the library would name a Go type.
func explain(bad *toml.DecodeError) string {
	message := strings.TrimPrefix(bad.Error(), "toml: ")
	if !strings.HasPrefix(message, "cannot decode") && !strings.Contains(message, "cannot be stored") {
		return message
	}
	wanted := "a table"
	switch goType := message[strings.LastIndexByte(message, ' ')+1:]; {
	case strings.HasPrefix(goType, "[]"):
		wanted = wantedList
	case strings.HasPrefix(goType, "uint"):
		wanted = "a whole number that is neither negative nor huge"
	case goType == "bool":
		wanted = "true or false"
	case slices.Contains([]string{"string", "config.Mode", "config.Location", "config.Duration"}, goType):
		wanted = "text in quotes"
	}
	return cmp.Or(strings.Join(bad.Key(), "."), "the value") + " must be " + wanted
}

// strayCharacter names a character that comes with text pasted from a page or a chat,
// where the library would name only its first byte.
func strayCharacter(bad *toml.DecodeError, text string) string {
	line, column := bad.Position()
	lines := strings.Split(text, "\n")
	if line > len(lines) || column > len(lines[line-1]) {
		return ""
	}
	switch c, _ := utf8.DecodeRuneInString(lines[line-1][column-1:]); {
	case c < utf8.RuneSelf:
	case unicode.IsSpace(c) || unicode.Is(unicode.Cf, c):
		return fmt.Sprintf("column %d holds the invisible character %U: type a plain space", column, c)
	case unicode.Is(unicode.Quotation_Mark, c):
		return fmt.Sprintf(`%c is a curly quote: type a straight one, "`, c)
	}
	return ""
}

// checkRepeats refuses a key that is set under both [memory] and [Memory]. The decoder ignores case,
// and would let the second value replace the first without a word.
func checkRepeats(name, text string) error {
	seen := map[string]bool{}
	for _, setting := range List(text) {
		if seen[setting.Key] {
			return &Error{name, setting.Line, setting.Key + " is set twice"}
		}
		seen[setting.Key] = true
	}
	return nil
}
