package redact

import (
	"strings"

	"hookctl/internal/strs"
)

// lastOperand finds the password of a command that takes it as its last word, such as `htpasswd -b file bob hunter2`.
func lastOperand(text string, word span) span {
	name := word.of(text)
	isRabbit := name == "add_user" || name == "change_password"
	if name != "htpasswd" && name != "mosquitto_passwd" && !isRabbit {
		return span{}
	}
	var operands []span
	var flags strings.Builder
	for at := word.to; at < len(text) && isBlank(text[at]); {
		at = skip(text, at, isBlank)
		if at == len(text) || at > word.to+maxLookAhead || strings.IndexByte("|;&<>#`\n", text[at]) >= 0 {
			break
		}
		value, quoted := valueAt(text, at)
		if !quoted && text[at] == '-' {
			flags.WriteString(value.of(text))
		} else if !isAll(value.of(text), strs.IsDigit) || len(operands) > 0 { // A number before them is a flag's.
			operands = append(operands, value)
		}
		at = skip(text, value.to, func(c byte) bool { return !isSpace(c) && strings.IndexByte("|;&`", c) < 0 })
	}
	wanted := 3 // The file, the user and the password.
	if isRabbit || strings.Contains(flags.String(), "n") {
		wanted = 2
	}
	isRabbitVerb := isRabbit && strings.Contains(commandBefore(text, word.from), "rabbitmq")
	isGiven := isRabbitVerb || strings.Contains(flags.String(), "b")
	if !isGiven || len(operands) < wanted || isPlaceholder(operands[wanted-1].of(text)) {
		return span{}
	}
	return operands[wanted-1]
}

// introducers are what stands right before a password, in a line that holds the context.
var introducers = []struct{ word, link, context string }{
	{"ConvertTo-SecureString", " ", "-AsPlainText"},
	{"-String", " ", "ConvertTo-SecureString"},
	{"p", ":", "freerdp"},
	{"password", " ", "machine "},
	{"requirepass", " ", ""},
	{"masterauth", " ", ""},
	{"psk", "=", ""},
}

// afterIntroducer finds a password that only its place in a certain command or file gives away.
func afterIntroducer(text string, word span) span {
	for _, known := range introducers {
		if word.of(text) != known.word || !strings.HasPrefix(text[word.to:], known.link) {
			continue
		}
		rest, _, _ := strings.Cut(near(text, word.to)[word.to:], "\n")
		value, _ := valueAt(text, word.to+len(known.link))
		isValue := !isPlaceholder(value.of(text)) && !strings.HasPrefix(value.of(text), "-")
		if isValue && strings.Contains(lineBefore(text, word.from)+rest, known.context) {
			return value
		}
	}
	return span{}
}

// afterUser finds the password in `sqlplus bob/hunter2@db` and in auth=("bob", "hunter2").
func afterUser(text string, word span) span {
	text = near(text, word.to)
	var value span
	switch name := word.of(text); {
	case name == "sqlplus" || name == "expdp" || name == "impdp":
		login, _ := valueAt(text, skip(text, word.to, isBlank))
		if value = secretOfLogin(text, login, "/"); strings.Contains(value.of(text), "@") {
			value.to = value.from + strings.LastIndexByte(value.of(text), '@')
		}
	case hasEnding(name, "auth") && strs.HasPrefix(text[word.to:], "=(", "("):
		user, quoted := valueAt(text, word.to+strings.IndexByte(text[word.to:], '(')+1)
		comma := skip(text, user.to, isQuote)
		if quoted && strs.HasPrefix(text[comma:], `, "`, ", '", `,"`, ",'") {
			value, _ = valueAt(text, skip(text, comma+1, isBlank))
		}
	}
	if isPlaceholder(value.of(text)) {
		return span{}
	}
	return value
}
