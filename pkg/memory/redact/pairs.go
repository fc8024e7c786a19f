package redact

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
)

// link is what joins a name to its value, loosest first.
type link int

const (
	beside   link = iota // name value, "name", "value", or the value on the next line
	changed              // the name to value
	spoken               // the name is value
	labelled             // name: value, name = value, <name>value
	assigned             // name=value, --name value
)

// pair is a name and the value that follows it.
type pair struct {
	span
	name, value string
	link        link

	quoted, opensLine, endsSentence bool
}

func pairAt(text string, word span) pair {
	p := pair{name: text[word.from:word.to], opensLine: strings.Trim(lineBefore(text, word.from), " \t-*") == ""}
	var from int
	if from, p.link = afterLink(near(text, word.to), word); from < 0 {
		return p
	}
	p.span, p.quoted = valueAt(text, from)
	if tag := strings.Index(text[p.from:p.to], "</"); tag >= 0 {
		p.to = p.from + tag
	}
	p.value = text[p.from:p.to]
	p.endsSentence = p.to == len(text) || !isBlank(text[p.to]) && text[p.to] != '?'
	return p
}

// afterLink returns where the value starts, or -1.
func afterLink(text string, name span) (at int, _ link) {
	closed := skip(text, name.to, func(c byte) bool { return isQuote(c) || c == '\\' || c == '*' || c == ']' })
	at = skip(text, closed, isBlank)
	end := skip(text, at, func(c byte) bool { return c == '=' || c == ':' || c == '>' })
	next := skip(text, end, func(c byte) bool { return c <= ' ' })
	switch sign := text[at:end]; {
	case sign == "=" && at == name.to:
		return end, assigned
	case sign == "=" || sign == ":" || sign == ":=" || sign == "=>" || sign == ">" && strings.HasSuffix(text[:name.from], "<"):
		if strings.Contains(text[end:next], "\n") {
			return next, beside
		}
		if strings.HasPrefix(text[end:], "** ") {
			next = skip(text, end+len("**"), isBlank)
		}
		return next, labelled
	case strings.HasPrefix(text[next:], "value: "): // A variable of a container.
		return next + len("value: "), labelled
	case closed > name.to && strs.HasPrefix(text[at:], `, "`, ", '", `,"`, ",'"):
		return skip(text, at+1, isBlank), beside
	case at == closed || sign != "":
		return -1, beside
	case slices.Contains([]string{"option", "flag", "argument", "parameter", "options", "flags", "and", "or"}, text[at:skip(text, at, isWordByte)]), closed > name.to && strings.HasPrefix(text[at:], "to "):
		return -1, beside // The talk is of the name itself.
	case strings.HasPrefix(text[name.from:], "--"):
		return at, assigned
	case strings.HasPrefix(text[at:], "--body "):
		return at + len("--body "), assigned
	case strings.HasPrefix(text[at:], "to "):
		return at + len("to "), changed
	}
	words := text[at:min(len(text), at+40)]
	if i := strings.Index(words, " is "); i >= 0 && strings.HasPrefix(words, "for ") {
		at += i + 1
	}
	for _, verb := range [...]string{"is now ", "is: ", "is ", "was "} {
		if strings.HasPrefix(text[at:], verb) {
			return at + len(verb), spoken
		}
	}
	return at, beside
}

// valueAt is a quoted string's inside, or a bare word without the punctuation after it.
func valueAt(text string, at int) (value span, quoted bool) {
	text = near(text, at)
	if open := skip(text, at, func(c byte) bool { return c == '\\' }); open < len(text) && isQuote(text[open]) {
		end := skip(text, open+1, func(c byte) bool { return c != text[open] && c != '\n' })
		return span{open + 1, max(open+1, len(strings.TrimRight(text[:end], `\`)))}, true
	}
	end := skip(text, at, func(c byte) bool { return c > ' ' && !isQuote(c) })
	for i := at; i < end; i++ {
		if next := skip(text, i+1, isWordByte); (text[i] == '&' || text[i] == ';') && next < end && text[next] == '=' {
			end = i // The next field of a query or a connection string.
		}
	}
	return span{at, at + len(strings.TrimRight(text[at:end], ".,;:)}?"))}, false
}

func isMixed(value string) bool {
	return contains(value, strs.IsDigit) && contains(value, strs.IsLetter)
}

func isPlaceholder(value string) bool {
	isVariable := len(value) > 1 && value[0] == '$' && (value[1] == '{' || value[1] == '(' || skip(value, 1, isWordByte) == len(value) && !contains(value, strs.IsDigit))
	isBracketed := strs.HasPrefix(value, "<", "{", "[") && (!isMixed(value) || strs.HasSuffix(value, ">", "]"))
	return strings.Trim(value, "*.x…") == "" || isVariable || isBracketed || strings.HasPrefix(value, "--")
}

// isCode reports a value that is a type, a call, a path, an algorithm or a field such as cfg.Password.
func isCode(value string) bool {
	lower := strings.ToLower(value)
	name := skip(value, 0, func(c byte) bool { return strs.IsLetter(c) || c == '_' || c == '.' })
	isField := name == len(value) && strings.Contains(value, ".") && strs.Contains(lower, "pass", "pw", "secret", "token", "key", "auth", "cred", "cookie", "value")
	arguments := value[name:]
	_, beyond, _ := strings.Cut(arguments, "]")
	isCall := name > 0 && strs.HasPrefix(arguments, "(", "[") && !isMixed(arguments) && !strings.ContainsAny(arguments, "!@#%^") && (beyond == "" || !isAlnum(beyond[0]))
	isPath := strs.HasPrefix(value, "./", "~/") || value[0] == '/' && !contains(value, isUpper)
	algorithm, _, _ := strings.Cut(lower, "-")
	return isField || isCall || isPath || slices.Contains([]string{"sha1", "sha256", "sha512", "base64", "argon2", "argon2id", "pbkdf2", "bcrypt", "scrypt"}, algorithm) ||
		slices.Contains([]string{"string", "str", "text", "none", "null", "nil", "true", "false", "required", "optional", "undefined", "password"}, lower)
}

// isRemark reports a word that says something about a password, as in "the password is wrong".
func isRemark(word string) bool {
	word = strings.ToLower(word)
	return len(word) < 5 || strs.HasSuffix(word, "ed", "ing", "ble", "ly", "ive", "ory") || slices.Contains([]string{
		"wrong", "incorrect", "invalid", "valid", "right", "empty", "blank", "strong", "short", "different", "secret", "hidden", "unknown", "there",
		"below", "above", "should", "cannot", "still", "always", "never", "plain", "public", "shown", "broken", "default", "secure", "insecure", "continue",
	}, word)
}
