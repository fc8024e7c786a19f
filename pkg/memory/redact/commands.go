package redact

import (
	"encoding/base64"
	"strings"

	"hookctl/internal/strs"
)

// afterScheme finds the credentials of an Authorization header.
func afterScheme(text string, word span) span {
	name := text[word.from:word.to]
	if name != "Basic" && !strings.EqualFold(name, "bearer") {
		return span{}
	}
	from := skip(text, word.to, isBlank)
	to := skip(text, from, func(c byte) bool { return isBase64(c) || c == '=' || c == '.' || c == '~' })
	value := strings.TrimRight(text[from:to], ".")
	if from == word.to || len(value) < 8 || len(value) < 24 && !contains(value, strs.IsDigit) && !contains(value[1:], isUpper) {
		return span{}
	}
	if name == "Basic" {
		if login, _ := base64.RawStdEncoding.DecodeString(strings.TrimRight(value, "=")); !strings.Contains(string(login), ":") {
			return span{}
		}
	}
	return span{from, from + len(value)}
}

// afterFlag finds the passwords of `curl -u user:password` and `mysql -ppassword`.
func afterFlag(text string, word span) span {
	flag := text[word.from:word.to]
	if flag[0] != '-' {
		return span{}
	}
	line := lineBefore(text, word.from)
	line = line[strings.LastIndexAny(line, "|;&")+1:]
	var value span
	switch next := skip(text, word.to, isBlank); {
	case (flag == "-u" || flag == "--user") && strings.Contains(line, "curl"):
		value, _ = valueAt(text, next)
		user, _, _ := strings.Cut(text[value.from:value.to], ":")
		value.from = min(value.to, value.from+len(user)+1)
	case strings.HasPrefix(flag, "-p") && (strings.Contains(line, "mysql") || strings.Contains(line, "mariadb")):
		value, _ = valueAt(text, word.from+len("-p"))
	case flag == "-p" && (strings.HasSuffix(line, "sshpass ") || strs.Contains(line, "docker login ", "podman login ", "registry login ", "az login ", "oc login ", "cf login ")), flag == "-a" && strings.Contains(line, "redis-cli"):
		value, _ = valueAt(text, next)
	}
	if isPlaceholder(text[value.from:value.to]) {
		return span{}
	}
	return value
}

// inSQL finds the password in IDENTIFIED BY 'password'.
func inSQL(text string, word span) span {
	if !strings.EqualFold(text[word.from:word.to], "by") || !strings.Contains(strings.ToLower(lineBefore(text, word.from)), "identified ") {
		return span{}
	}
	if value, quoted := valueAt(text, skip(text, word.to, isBlank)); quoted && !isPlaceholder(text[value.from:value.to]) {
		return value
	}
	return span{}
}
