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
	changed              // the name to value, name - value, | name | value |
	spoken               // the name is value
	labelled             // name: value, name = value, <name>value
	assigned             // name=value, --name value
)

// nowhere is the offset of a value that does not exist.
const nowhere = -1

// pair is a name and the value that goes with it.
type pair struct {
	span
	name, value string
	link        link
	// qualified means that words such as "for root" stand between the two.
	qualified bool

	quoted, opensLine, endsSentence bool
}

func pairAt(text string, word span) pair {
	p := pair{name: word.of(text), opensLine: strings.Trim(lineBefore(text, word.from), " \t-*") == ""}
	if strings.HasSuffix(text[:word.from], ".") {
		p.name = "." + p.name // The last part of a name such as db.pass is no word of a sentence.
	}
	nearby := near(text, word.to)
	from := valueFieldAfter(nearby, word)
	if from != nowhere {
		p.link = assigned
	} else if from, p.link = afterQualifier(nearby, word); from != nowhere {
		p.qualified = true
	} else if from, p.link = afterLink(nearby, word); from == nowhere {
		return p
	}
	return p.withValueAt(text, from)
}

func (p pair) withValueAt(text string, at int) pair {
	p.span, p.quoted = valueAt(text, at)
	if tag := strings.Index(p.of(text), "</"); tag >= 0 {
		p.to = p.from + tag
	}
	p.value = p.of(text)
	p.endsSentence = p.to == len(text) || !isBlank(text[p.to]) && text[p.to] != '?'
	return p
}

// hasValue is false where the pair only says where the secret comes from.
func (p pair) hasValue() bool { return !isPlaceholder(p.value) && (p.quoted || !isCode(p.value)) }

// afterLink returns where the value starts, if one follows the name directly.
func afterLink(text string, name span) (at int, _ link) {
	closed := skip(text, name.to, func(c byte) bool { return isQuote(c) || strings.IndexByte(`\*]`, c) >= 0 })
	at = skip(text, closed, isBlank)
	end := skip(text, at, isSign)
	next := skip(text, end, isSpace)
	sign, wasQuoted := text[at:end], closed > name.to
	isTag := sign == ">" && strings.HasSuffix(text[:name.from], "<")
	for _, loose := range [...]string{"| ", "- ", "– ", "-> ", "→ ", "："} {
		if strings.HasPrefix(text[at:], loose) {
			return skip(text, at+len(loose), isBlank), changed
		}
	}
	switch {
	case strings.HasPrefix(text[name.to:], "'s "):
		return name.to + len("'s "), changed
	case sign == "=" && at == name.to:
		return end, assigned
	case isTag || slices.Contains([]string{"=", ":", ":=", "=>"}, sign):
		if strings.Contains(text[end:next], "\n") {
			return next, beside
		}
		if strings.HasPrefix(text[end:], "** ") {
			next = skip(text, end+len("**"), isBlank)
		}
		return next, labelled
	case wasQuoted && strs.HasPrefix(text[at:], `, "`, ", '", `,"`, ",'"):
		if isArgument := strs.HasSuffix(text[:name.from], `("`, "('"); isArgument && !contains(name.of(text), isLower) {
			return skip(text, at+1, isBlank), labelled // As in define("DB_PASSWORD", "value").
		}
		return skip(text, at+1, isBlank), beside
	case at == closed || sign != "" || speaksOfTheName(text[at:], wasQuoted):
		return nowhere, beside
	case strings.HasPrefix(text[name.from:], "--"), text[name.from] == '-' && strings.HasSuffix(text[:name.from], " "):
		return at, assigned
	case strings.HasPrefix(text[at:], "--body "):
		return at + len("--body "), assigned
	case strings.HasPrefix(text[at:], "to "):
		return at + len("to "), changed
	}
	if length := verbLength(text[at:]); length > 0 {
		return at + length, spoken
	}
	return at, beside
}

// speaksOfTheName recognises what follows the name in "add a --password option" and "rename `token` to".
func speaksOfTheName(rest string, wasQuoted bool) bool {
	nouns := []string{"option", "flag", "argument", "parameter", "options", "flags", "and", "or"}
	return slices.Contains(nouns, rest[:skip(rest, 0, isWordByte)]) || wasQuoted && strings.HasPrefix(rest, "to ")
}

func verbLength(text string) int {
	for _, verb := range [...]string{"is now ", "is: ", "is ", "was "} {
		if strings.HasPrefix(text, verb) {
			return len(verb)
		}
	}
	return 0
}

// afterQualifier returns where the value starts in "password for root: value" and "token (CI) is value".
func afterQualifier(text string, name span) (at int, _ link) {
	const longest = 60
	if !strs.HasPrefix(text[name.to:], " for ", " of ", " on ", " at ", " in ", " to ", " (") {
		return nowhere, beside
	}
	for at = name.to + 1; at < min(len(text), name.to+longest); at++ {
		rest := text[at:]
		switch {
		case strs.HasPrefix(rest, "\n", ". ", ", ", "? ", "; "):
			return nowhere, beside
		case strs.HasPrefix(rest, ": ", "= ", ":\t"):
			return skip(text, at+1, isBlank), labelled
		case strs.HasPrefix(rest, ":** ", ":* "):
			return skip(text, at+1, func(c byte) bool { return c == '*' || c == ' ' }), labelled
		case strs.HasPrefix(rest, ":\n"):
			return skip(text, at+1, isSpace), beside
		case rest[0] == ' ' && verbLength(rest[1:]) > 0:
			return at + 1 + verbLength(rest[1:]), spoken
		case rest[0] == ' ' && isUnusual(text[strings.LastIndexByte(text[:at], ' ')+1:at]) && text[name.to+1] == 't':
			return nowhere, beside // In "set the password to hunter2 as it is weak", the value has come.
		}
	}
	return nowhere, beside
}

// valueAt is a quoted string's inside, or a bare word without the punctuation after it.
func valueAt(text string, at int) (value span, quoted bool) {
	text = near(text, at)
	if open := skip(text, at, func(c byte) bool { return c == '\\' }); open < len(text) && isQuote(text[open]) {
		end := skip(text, open+1, func(c byte) bool { return c != text[open] && c != '\n' })
		return span{open + 1, max(open+1, len(strings.TrimRight(text[:end], `\`)))}, true
	}
	end := skip(text, at, func(c byte) bool { return !isSpace(c) && !isQuote(c) })
	for i := at; i < end; i++ {
		if text[i] != '&' && text[i] != ';' {
			continue
		}
		if next := skip(text, i+1, isWordByte); next < end && text[next] == '=' {
			end = i // The next field of a query or a connection string.
		}
	}
	return span{at, at + len(strings.TrimRight(text[at:end], ".,;:)}?"))}, false
}
