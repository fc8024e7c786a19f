package redact

import "strings"

// This file handles records that give a name and its value as two fields, in any syntax:
//
//	{"name": "DB_PASSWORD", "value": "secret"}
//	<add key="DbPassword" value="secret"/>
//	--name DB_PASSWORD --value secret

// valueFieldAfter returns where the value starts that belongs to a name in such a record.
func valueFieldAfter(text string, name span) int {
	words := 1
	if isNameField(wordBefore(text, name.from)) {
		words = 3 // Another field, such as a type, or a closing tag may come between.
	}
	for word := name; words > 0; words-- {
		if word = nextWordInRecord(text, word.to); word == (span{}) {
			break
		}
		if hasEnding(word.of(text), "value") {
			return fieldContent(text, word)
		}
	}
	return nowhere
}

// beforeName finds the secret in a record whose value comes before its name.
func beforeName(text string, word span) span {
	if !hasEnding(word.of(text), "value") {
		return span{}
	}
	text = near(text, word.to)
	at := fieldContent(text, word)
	if at == nowhere {
		return span{}
	}
	p := pair{link: assigned}.withValueAt(text, at)
	field := nextWordInRecord(text, p.to)
	if !isNameField(field.of(text)) || !p.hasValue() {
		return span{}
	}
	name := nextWordInRecord(text, field.to)
	// A name that has a value of its own starts the next record.
	if name == (span{}) || valueFieldAfter(text, name) != nowhere {
		return span{}
	}
	p.name = name.of(text)
	if isSecret := testFor(text, name); isSecret == nil || !isSecret(p) {
		return span{}
	}
	return p.span
}

func isNameField(word string) bool { return word != "" && hasEnding(word, "name", "key") }

// fieldContent returns where the content of a field starts, or nowhere if the word is just a word.
func fieldContent(text string, field span) int {
	if at, link := afterLink(text, field); link >= labelled {
		return at
	}
	return nowhere
}

// nextWordInRecord is the zero span if the record ends first, or the next item of a list begins.
func nextWordInRecord(text string, at int) span {
	from := skip(text, at, func(c byte) bool { return !isWordByte(c) && c != '}' })
	word := span{from, skip(text, from, isWordByte)}
	if word.to == from || word.of(text) == "-" || strings.Contains(text[at:from], "/>") {
		return span{}
	}
	return word
}

// wordBefore is the last word on the line before an offset.
func wordBefore(text string, at int) string {
	isInWord := func(c rune) bool { return c < 0x80 && isWordByte(byte(c)) }
	// The name may be the last part of one such as db.password or /prod/password.
	isInName := func(c rune) bool { return c == '.' || c == '/' || isInWord(c) }
	line := strings.TrimRightFunc(lineBefore(text, at), isInName)
	line = strings.TrimRightFunc(line, func(c rune) bool { return !isInWord(c) })
	return line[len(strings.TrimRightFunc(line, isInWord)):]
}
