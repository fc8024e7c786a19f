package redact

import (
	"strings"

	"hookctl/internal/strs"
)

// otherLanguages are words for "password", in lower case.
var otherLanguages = []string{
	"passwort", "kennwort", "wachtwoord", "mot de passe", "contraseña", "senha", "hasło", "пароль",
	"密码", "密碼", "口令", "パスワード", "비밀번호",
}

// byPhrase finds a value that stands out, where the words around it call it a password in a way that
// afterName cannot see: behind the value, or in another language.
func byPhrase(text string, word span) span {
	const longestLabel = 32
	if word.to-word.from < 3 || !mayStartValue(text, word) {
		return span{}
	}
	value, _ := valueAt(text, word.from)
	if end := strings.IndexFunc(value.of(text), func(c rune) bool { return c > '~' }); end >= 0 {
		value.to = value.from + end // Chinese and Japanese go on with no space.
	}
	if !isUnusual(value.of(text)) || isCode(value.of(text)) {
		return span{}
	}
	after := strings.TrimLeft(text[value.to:], "\"'`")
	if strs.HasPrefix(after, " as the password", " as password", " is the password", " is my password") {
		return value
	}
	before := strings.ToLower(text[max(0, word.from-longestLabel):word.from])
	before = strings.TrimRight(before, " \"'`*:=：是为為は는")
	if strs.HasSuffix(strings.TrimSuffix(before, " ist"), otherLanguages...) {
		return value
	}
	return span{}
}

// mayStartValue is a quick test that plain words of a sentence fail.
func mayStartValue(text string, word span) bool {
	goesOn := word.to < len(text) && strings.IndexByte("!@#$%^&", text[word.to]) >= 0
	return goesOn || contains(word.of(text), strs.IsDigit)
}

// inLogin finds the password in "credentials: bob / hunter2" and "the login is bob:hunter2".
func inLogin(text string, word span) span {
	if !hasEnding(word.of(text), "login", "creds", "credentials") {
		return span{}
	}
	text = near(text, word.to)
	at := skip(text, word.to, func(c byte) bool { return isBlank(c) || c == ':' })
	if strs.HasPrefix(text[at:], "is ", "are ", "with ", "as ") {
		at = skip(text, skip(text, at, strs.IsLetter), isBlank)
	}
	userEnd := skip(text, at, func(c byte) bool { return isWordByte(c) || c == '@' || c == '.' })
	if at == word.to || !strs.HasPrefix(text[userEnd:], " / ", ":") {
		return span{}
	}
	from := userEnd + len(":")
	if text[userEnd] == ' ' {
		from = userEnd + len(" / ")
	}
	value, _ := valueAt(text, from)
	password := value.of(text)
	if !isUnusual(password) || strings.Contains(password, "/") || !contains(password, strs.IsLetter) {
		return span{}
	}
	return value
}
