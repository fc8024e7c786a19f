package redact

import "strings"

// withoutPrivateKeys removes PEM blocks, and those cut short at either end.
func withoutPrivateKeys(text string) string {
	var clean strings.Builder
	for {
		label := strings.Index(text, "PRIVATE KEY")
		if label < 0 {
			break
		}
		end := skip(text, label, func(c byte) bool { return isUpper(c) || c == ' ' })
		if !strings.HasPrefix(text[end:], "-----") {
			clean.WriteString(text[:end])
			text = text[end:]
			continue
		}
		from, end := max(0, strings.LastIndex(text[:label], "-----")), end+len("-----")
		if strings.HasPrefix(text[from:], "-----BEGIN") {
			end += keyBodySize(text[end:])
		} else {
			from = keyBodyStart(text[:from])
		}
		clean.WriteString(text[:from] + Mark)
		text = text[end:]
	}
	if clean.Len() == 0 {
		return text
	}
	return clean.String() + text
}

func keyBodySize(text string) (size int) {
	const largestKey = 16 << 10
	body, rest, closed := strings.Cut(text[:min(len(text), largestKey)], "-----END")
	if closed && !strings.Contains(body, "-----") {
		if label, _, ok := strings.Cut(rest, "-----"); ok {
			return len(body) + len("-----END") + len(label) + len("-----")
		}
	}
	for {
		from := skip(text, size, isSpace)
		to := skip(text, from, func(c byte) bool { return c > ' ' })
		if !isKeyLine(text[from:to]) {
			return size
		}
		size = to
	}
}

func keyBodyStart(text string) int {
	for last := true; ; last = false {
		trimmed := strings.TrimRight(text, " \t\r\n")
		from := strings.LastIndexAny(trimmed, " \t\r\n") + 1
		if !last && !isKeyLine(trimmed[from:]) { // The last line has any length.
			return len(text)
		}
		text = text[:from]
	}
}

func isKeyLine(line string) bool {
	isEncoded := func(c byte) bool { return isBase64(c) || c == '=' || c == '\\' }
	return len(line) >= 20 && isAll(line, isEncoded)
}
