package redact

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
)

var (
	// The endings of names that announce a secret.
	passwordNames = []string{
		"password", "passwd", "passphrase", "passcode", "_pass", "-pass", "_pwd", "_pw", "storepass", "keypass",
		"passwort",
	}
	keyNames = []string{
		"secret", "token", "key", "key_base", "credential", "credentials", "auth", "authorization",
		"cookie", "sig", "_pat",
	}
	// A plain "key" is mostly that of a map or a cache. These words before it make it a secret.
	keyKinds = []string{
		"api", "access", "secret", "private", "auth", "account", "sign", "crypt", "master", "licen", "service",
		"app_", "app-", "app ", "appkey", "admin", "jwt", "hmac", "deploy",
	}
	// variants tell one such secret from another, as in DB_PASSWORD_PROD.
	variants = []string{
		"_prod", "_production", "_live", "_dev", "_test", "_stage", "_staging", "_local", "_old", "_new",
	}
	// notPasswords end like DBPASS, but are other words.
	notPasswords = []string{"bypass", "compass", "surpass", "xpass", "askpass", "lowpass", "highpass", "renderpass"}
)

// afterName finds the value in NAME=value, "name": "value", --name value and "the name is value".
func afterName(text string, word span) span {
	isSecret := testFor(text, word)
	if isSecret == nil {
		return span{}
	}
	p := pairAt(text, word)
	if !p.hasValue() || !isSecret(p) {
		return span{}
	}
	if p.mayHoldSpaces() {
		line := text[:skip(near(text, p.to), p.to, func(c byte) bool { return c != '\n' && c != ',' })]
		p.to = len(strings.TrimRight(line, " \r"))
	}
	return p.span
}

// testFor tells how to judge the value beside a name, or nil if it names no secret.
func testFor(text string, word span) func(pair) bool {
	name := withoutVariant(word.of(text))
	switch {
	case hasEnding(name, passwordNames...) || name == "Pwd":
		return pair.isPassword
	case hasEnding(name, "key"):
		withKind := strings.ToLower(text[max(0, word.from-len("private ")):word.to])
		if strs.Contains(withKind, keyKinds...) {
			return pair.isKey
		}
		if strings.HasSuffix(name, "_KEY") {
			return pair.isKeyOfUnknownKind
		}
		return pair.isLongCode
	case name == "PIN" || strings.HasSuffix(name, "_PIN"):
		return func(p pair) bool { return p.link >= spoken && len(p.value) >= 4 && isAll(p.value, strs.IsDigit) }
	case hasEnding(name, keyNames...):
		return pair.isKey
	case hasEnding(name, "pass", "pwd", "pw") && !hasEnding(name, notPasswords...):
		if name == "PASS" && strings.HasPrefix(text[word.to:], ":") {
			return nil // A test's verdict.
		}
		return pair.isAbbreviatedPassword
	case !strs.HasPrefix(text[word.to:], "=", ":", `"`, "'", "`"):
		return nil
	}
	switch name = strings.ToLower(name); {
	case strings.Contains(name, "password"):
		return pair.isAboutPassword
	case strs.Contains(name, "secret", "token", "key") || strs.HasSuffix(name, "session", "sessionid", "sid"):
		return pair.isLongCode
	}
	return nil
}

// withoutVariant makes DB_PASSWORD of DB_PASSWORD_PROD and DB_PASSWORD_2.
func withoutVariant(name string) string {
	cut := strings.LastIndexByte(name, '_')
	if cut > 0 && (hasEnding(name, variants...) || isAll(name[cut+1:], strs.IsDigit)) {
		return name[:cut]
	}
	return name
}

// mayHoldSpaces reports a bare password that takes up the rest of its line.
func (p pair) mayHoldSpaces() bool {
	if p.quoted || p.link == assigned {
		return false
	}
	ownsLine := p.link == labelled && p.opensLine && hasEnding(p.name, passwordNames...)
	return ownsLine || hasEnding(p.name, "passphrase")
}

func (p pair) isPassword() bool {
	standsOut := p.quoted || isUnusual(p.value)
	switch p.link {
	case assigned:
		return true
	case labelled:
		standsAlone := p.endsSentence && !p.qualified
		mayBeMeant := (p.opensLine || p.endsSentence) && !isRemark(p.value)
		return standsOut || standsAlone || mayBeMeant
	case spoken:
		isComplete := p.endsSentence && hasEnding(p.name, "password") || hasEnding(p.name, "passphrase")
		return standsOut || isComplete && !isRemark(p.value)
	case changed:
		return standsOut
	}
	return isUnusual(p.value) && isMixed(p.value) && !contains(p.value, isBlank)
}

// isAbbreviatedPassword judges DBPASS, dbPass and pw. Alone, "pass" is also a verdict and a counter.
func (p pair) isAbbreviatedPassword() bool {
	if slices.Contains([]string{"pass", "pwd", "pw"}, strings.ToLower(p.name)) {
		isVariable := p.link == assigned && isAll(p.name, isUpper) && len(p.value) >= 6
		standsOut := isUnusual(p.value) && contains(p.value, strs.IsLetter)
		return isVariable || p.link >= spoken && standsOut
	}
	return len(p.value) >= 4 && p.link != beside && p.isPassword()
}

// isAboutPassword judges a name with "password" in its middle. DB_PASSWORD_ROOT holds one,
// and PASSWORD_MIN_LENGTH only a setting.
func (p pair) isAboutPassword() bool {
	isVariable := p.link == assigned && strings.Contains(p.name, "_PASSWORD_")
	isSetting := hasEnding(p.name, "file", "path", "url", "policy", "mode", "type", "field", "name", "method")
	if isVariable && !isSetting && contains(p.value, strs.IsLetter) {
		return len(p.value) >= 6
	}
	return p.link > spoken && len(p.value) >= 8 && isMixed(p.value)
}

func (p pair) isKey() bool {
	isCertain := p.link >= labelled && (hasEnding(p.name, "secret") || strs.HasSuffix(p.name, "_TOKEN", "API_KEY"))
	if isCertain && len(p.value) >= 6 && isMixed(p.value) {
		return !contains(p.value, isBlank)
	}
	// "same-origin" is a value of fetch's "credentials".
	if len(p.value) < 8 || contains(p.value, isBlank) || p.value == "same-origin" {
		return false
	}
	if p.link == beside {
		// "auth" is a topic too, and may stand before a commit's hash.
		isTopic := strings.EqualFold(p.name, "auth") || strings.Contains(p.value, "/")
		return len(p.value) >= 20 && isMixed(p.value) && !isTopic
	}
	isVariable := p.link == assigned && p.name == strings.ToUpper(p.name)
	isLiteral := p.quoted && p.link > spoken
	return isMixed(p.value) || isVariable || isLiteral
}

// isKeyOfUnknownKind judges SOME_KEY, which may as well name a column or a cache entry.
func (p pair) isKeyOfUnknownKind() bool {
	if isPhrase(p.value) && !strs.Contains(strings.ToLower(p.value), "secret", "key", "pass", "token") {
		return false
	}
	return p.isKey() && (contains(p.value, strs.IsDigit) || longestRun(p.value) >= 16)
}

// isLongCode is the test for names that mostly stand for other things.
func (p pair) isLongCode() bool {
	looksRandom := longestRun(p.value) >= 20 && isMixed(p.value)
	return p.link > spoken && looksRandom && !contains(p.value, isBlank)
}

func hasEnding(name string, endings ...string) bool {
	last := name[len(name)-1] | 0x20 // In lower case, for a quick first comparison.
	for _, ending := range endings {
		from := len(name) - len(ending)
		if from >= 0 && last == ending[len(ending)-1] && strings.EqualFold(name[from:], ending) {
			return true
		}
	}
	return false
}
