// Package redact removes keys, tokens and passwords from text. It knows a secret
// by its shape or by the name beside it, and leaves hashes and words alone.
//
// It is one pass with no regular expressions, which would take a hook longer to
// compile and run than all its other work.
package redact

import (
	"strings"

	"hookctl/internal/strs"
)

// Mark stands where a secret was.
const Mark = "[redacted]"

// span is a range of bytes in a text; the zero span is no match.
type span struct{ from, to int }

func (s span) of(text string) string { return text[s.from:s.to] }

// A finder returns the secret that a word begins or announces.
type finder func(text string, word span) span

// Text returns the text without its secrets.
func Text(text string) string { return without(text, anySecret) }

// Note is Text for words that someone has chosen to keep. There a random string is taken for an id,
// such as a document's, unless the note speaks of a secret.
func Note(text string) string {
	if strs.Contains(strings.ToLower(text), "key", "token", "secret", "pass", "cred", "auth", "login") {
		return Text(text)
	}
	return without(text, knownSecret)
}

func without(text string, find finder) string {
	text = withoutPrivateKeys(text)
	var clean strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		word := span{at, skip(text, at, isWordByte)}
		if word.to == at {
			at++
			continue
		}
		at = word.to
		if secret := find(text, word); secret.to > secret.from {
			clean.WriteString(text[copied:secret.from])
			clean.WriteString(Mark)
			at, copied = secret.to, secret.to
		}
	}
	if copied == 0 {
		return text
	}
	return clean.String() + text[copied:]
}

func anySecret(text string, word span) span {
	if secret := knownSecret(text, word); secret.to > secret.from {
		return secret
	}
	return randomString(text, word)
}

// knownSecret finds a secret that its own form, or the words around it, show to be one.
func knownSecret(text string, word span) span {
	finders := [...]finder{
		issuedToken, inURL, afterScheme, afterFlag, lastOperand, afterIntroducer, afterUser, pipedIn,
		inSQL, inLogin, afterName, beforeName, byPhrase,
	}
	for _, find := range finders {
		if secret := find(text, word); secret.to > secret.from {
			return secret
		}
	}
	return span{}
}

// maxLookAhead keeps the pass linear where every word could begin a secret.
const maxLookAhead = 512

// skip returns the end of the run of matching bytes that starts at an offset.
func skip(text string, at int, matches func(byte) bool) int {
	for at < len(text) && matches(text[at]) {
		at++
	}
	return at
}

// near is the text up to a little past an offset.
func near(text string, at int) string { return text[:min(len(text), at+maxLookAhead)] }

// lineBefore is the nearby part of the line up to an offset.
func lineBefore(text string, at int) string {
	before := text[max(0, at-maxLookAhead):at]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

func contains(text string, matches func(byte) bool) bool {
	return skip(text, 0, func(c byte) bool { return !matches(c) }) < len(text)
}

func isAll(text string, matches func(byte) bool) bool { return skip(text, 0, matches) == len(text) }

func isSpace(c byte) bool    { return c <= ' ' }
func isSign(c byte) bool     { return c == '=' || c == ':' || c == '>' }
func isLower(c byte) bool    { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool    { return 'A' <= c && c <= 'Z' }
func isAlnum(c byte) bool    { return strs.IsLetter(c) || strs.IsDigit(c) }
func isWordByte(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }
func isBase64(c byte) bool   { return isWordByte(c) || c == '+' || c == '/' }
func isBlank(c byte) bool    { return c == ' ' || c == '\t' }
func isQuote(c byte) bool    { return c == '"' || c == '\'' || c == '`' }
