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

// Text returns the text without its secrets.
func Text(text string) string {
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
		if secret := secretAt(text, word); secret.to > secret.from {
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

// Reply is Text for what was said in answer to a question, which may be all that names the secret.
func Reply(question, reply string) string {
	if !asksForSecret(question) {
		return Text(reply)
	}
	words := strings.Split(reply, " ")
	for i, word := range words {
		bare := strings.TrimRight(word, ".,\n")
		if len(bare) >= 6 && !isCode(bare) && (isMixed(bare) || len(words) == 1 && !isRemark(bare)) {
			words[i] = Mark + word[len(bare):]
		}
	}
	return Text(strings.Join(words, " "))
}

// asksForSecret tells "What is the token?" from "What broke the token refresh?".
func asksForSecret(text string) bool {
	const lastSentences = 200
	text = strings.ToLower(text[max(0, len(text)-lastSentences):]) + "."
	for _, name := range [...]string{"password", "passphrase", "passcode", "secret", "token", "api key", "access key", "license key", "credentials"} {
		if at := strings.LastIndex(text, name); at >= 0 {
			before, after := text[strings.LastIndexAny(text[:at], ".?!\n")+1:at], text[at+len(name):]
			if strs.Contains(before, "what is", "what's", "provide", "enter ", "give me", "paste", "share", "tell me", "need the", "need your") &&
				strs.HasPrefix(after, "?", ".", ":", ",", " for ", " to ", " so ", " of ") || strs.HasSuffix(before, "which ", "what ") && strs.HasPrefix(after, " should ", " shall ") {
				return true
			}
		}
	}
	return false
}

// secretAt finds the secret that a word begins or announces.
func secretAt(text string, word span) span {
	for _, find := range [...]func(string, span) span{issuedToken, inURL, afterScheme, afterFlag, inSQL, afterName, randomString} {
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

func isLower(c byte) bool    { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool    { return 'A' <= c && c <= 'Z' }
func isAlnum(c byte) bool    { return strs.IsLetter(c) || strs.IsDigit(c) }
func isWordByte(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }
func isBase64(c byte) bool   { return isWordByte(c) || c == '+' || c == '/' }
func isBlank(c byte) bool    { return c == ' ' || c == '\t' }
func isQuote(c byte) bool    { return c == '"' || c == '\'' || c == '`' }
