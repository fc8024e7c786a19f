package redact

import (
	"strings"

	"hookctl/internal/strs"
)

// The endings of names that announce a secret.
var (
	passwordNames = []string{"password", "passwd", "passphrase", "passcode", "_pass", "-pass", "_pwd", "_pw"}
	keyNames      = []string{"secret", "token", "key", "key_base", "credential", "credentials", "auth", "authorization", "cookie", "sig", "_pat"}
	// A plain "key" is mostly that of a map or a cache.
	keyKinds = []string{"api", "access", "secret", "private", "auth", "account", "sign", "encrypt", "master", "licen", "service", "app", "admin"}
	// editions tell one such secret from another, as in DB_PASSWORD_PROD.
	editions = []string{"_prod", "_production", "_live", "_dev", "_test", "_stage", "_staging", "_local", "_old", "_new"}
)

// afterName finds the value in NAME=value, "name": "value", --name value and "the name is value".
func afterName(text string, word span) span {
	isSecret := testFor(text, word)
	if isSecret == nil {
		return span{}
	}
	p := pairAt(text, word)
	if isPlaceholder(p.value) || !p.quoted && isCode(p.value) || !isSecret(p) {
		return span{}
	}
	// A password on a line of its own may have spaces.
	if !p.quoted && p.link != assigned && (p.link == labelled && p.opensLine && hasEnding(p.name, passwordNames) || hasEnding(p.name, []string{"passphrase"})) {
		line := text[:skip(near(text, p.to), p.to, func(c byte) bool { return c != '\n' && c != ',' })]
		p.to = len(strings.TrimRight(line, " \r"))
	}
	return p.span
}

// testFor tells how to judge the value beside a name, or nil if it names no secret.
func testFor(text string, word span) func(pair) bool {
	name := text[word.from:word.to]
	if cut := strings.LastIndexByte(name, '_'); cut > 0 && (hasEnding(name, editions) || skip(name, cut+1, strs.IsDigit) == len(name)) {
		name = name[:cut]
	}
	switch {
	case hasEnding(name, passwordNames) || name == "Pwd":
		return pair.isPassword
	case hasEnding(name, []string{"key"}):
		if strs.Contains(strings.ToLower(text[max(0, word.from-len("private ")):word.to]), keyKinds...) {
			return pair.isKey
		}
		if strings.HasSuffix(name, "_KEY") {
			return func(p pair) bool { return p.isKey() && (contains(p.value, strs.IsDigit) || longestRun(p.value) >= 16) }
		}
		return pair.isLongCode
	case hasEnding(name, keyNames):
		return pair.isKey
	case word.to == len(text) || text[word.to] != '=' && text[word.to] != ':' && !isQuote(text[word.to]):
		return nil
	}
	switch name = strings.ToLower(name); {
	case name == "pass" && text[word.from:word.to+1] != "PASS:", name == "pwd", name == "pw", strings.Contains(name, "password"):
		return func(p pair) bool { return p.link > spoken && len(p.value) >= 8 && isMixed(p.value) }
	case strs.Contains(name, "secret", "token", "key") || strs.HasSuffix(name, "session", "sessionid", "sessid", "sid"):
		return pair.isLongCode
	}
	return nil
}

func (p pair) isPassword() bool {
	unusual := len(p.value) >= 6 && (contains(p.value, strs.IsDigit) || strings.ContainsAny(p.value, "!@#$%^&*") || strings.Count(p.value, "-") > 2)
	switch p.link {
	case assigned:
		return true
	case labelled:
		return p.quoted || unusual || p.endsSentence || p.opensLine && !isRemark(p.value)
	case spoken:
		return p.quoted || unusual || (p.endsSentence && hasEnding(p.name, []string{"password"}) || hasEnding(p.name, []string{"passphrase"})) && !isRemark(p.value)
	case changed:
		return p.quoted || unusual
	}
	return unusual && isMixed(p.value) && !contains(p.value, isBlank)
}

func (p pair) isKey() bool {
	if len(p.value) < 8 || contains(p.value, isBlank) || p.value == "same-origin" { // The last is fetch's "credentials".
		return false
	}
	if p.link == beside { // "auth" is a topic too, and may stand before a commit's hash.
		return len(p.value) >= 20 && isMixed(p.value) && !strings.Contains(p.value, "/") && !strings.EqualFold(p.name, "auth")
	}
	return isMixed(p.value) || p.link == assigned && p.name == strings.ToUpper(p.name) || p.quoted && p.link > spoken
}

// isLongCode is the test for names that mostly stand for other things.
func (p pair) isLongCode() bool {
	return p.link > spoken && longestRun(p.value) >= 20 && isMixed(p.value) && !contains(p.value, isBlank)
}

func hasEnding(name string, endings []string) bool {
	last := name[len(name)-1] | 0x20
	for _, ending := range endings {
		if from := len(name) - len(ending); from >= 0 && last == ending[len(ending)-1] && strings.EqualFold(name[from:], ending) {
			return true
		}
	}
	return false
}
