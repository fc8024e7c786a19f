package redact

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
)

func isMixed(value string) bool {
	return contains(value, strs.IsDigit) && contains(value, strs.IsLetter)
}

// isUnusual reports a value that is unlike a word of a sentence.
func isUnusual(value string) bool {
	hasSigns := strings.ContainsAny(value, "!@#$%^&*") || strings.Count(value, "-") > 2
	return len(value) >= 6 && (hasSigns || contains(value, strs.IsDigit))
}

// isPhrase reports a name made of short words and numbers, such as customer_id_2024 or user:42:cart.
func isPhrase(value string) bool {
	const longestWord, longestNumber = 15, 8
	parts := strings.FieldsFunc(value, func(c rune) bool { return strings.ContainsRune("_-.:/#", c) })
	words := 0
	for _, part := range parts {
		letters := strings.TrimRight(part, "0123456789")
		digits := len(part) - len(letters)
		isOneCase := isAll(letters, isUpper) || isAll(letters[min(1, len(letters)):], isLower)
		switch {
		case letters == "" && digits <= longestNumber:
		case !isOneCase || len(letters) > longestWord || digits > 2:
			return false
		case len(letters) >= 3 && strings.ContainsAny(strings.ToLower(letters), "aeiou"):
			words++
		}
	}
	return len(parts) > 1 && words > 0
}

// isPlaceholder reports what stands in for a secret: nothing, ***, $TOKEN, <password> or the next flag.
func isPlaceholder(value string) bool {
	if strings.Trim(value, "*.x…") == "" || strs.HasPrefix(value, "--", "${", "$(") {
		return true
	}
	if name, ok := strings.CutPrefix(value, "$"); ok {
		return name != "" && isAll(name, isWordByte) && !contains(name, strs.IsDigit)
	}
	return strs.HasPrefix(value, "<", "{", "[") && (!isMixed(value) || strs.HasSuffix(value, ">", "]"))
}

var (
	algorithms = []string{"sha1", "sha256", "sha512", "base64", "argon2", "argon2id", "pbkdf2", "bcrypt", "scrypt"}
	keywords   = []string{
		"string", "str", "text", "none", "null", "nil", "true", "false", "required", "optional",
		"undefined", "password",
	}
)

// isCode reports a value that is a type, a call, a path, an algorithm or a field such as cfg.Password.
func isCode(value string) bool {
	lower := strings.ToLower(value)
	algorithm, _, _ := strings.Cut(lower, "-")
	isKnownWord := slices.Contains(algorithms, algorithm) || slices.Contains(keywords, lower)
	isPath := strs.HasPrefix(value, "./", "~/") || value[0] == '/' && !contains(value, isUpper)
	return isKnownWord || isPath || isExpression(value)
}

func isExpression(value string) bool {
	name := skip(value, 0, func(c byte) bool { return strs.IsLetter(c) || c == '_' || c == '.' })
	arguments := value[name:]
	if arguments == "" {
		fields := []string{"pass", "pw", "secret", "token", "key", "auth", "cred", "cookie", "value"}
		return strings.Contains(value, ".") && strs.Contains(strings.ToLower(value), fields...)
	}
	_, beyond, _ := strings.Cut(arguments, "]")
	goesOn := beyond != "" && isAlnum(beyond[0])
	looksRandom := goesOn || isMixed(arguments) || strings.ContainsAny(arguments, "!@#%^")
	return name > 0 && strs.HasPrefix(arguments, "(", "[") && !looksRandom
}

// remarks say something about a password, or answer a request for one.
var remarks = []string{
	"wrong", "incorrect", "invalid", "valid", "right", "empty", "blank", "strong", "short", "different", "secret",
	"hidden", "unknown", "there", "below", "above", "should", "cannot", "still", "always", "never", "plain", "public",
	"shown", "broken", "default", "secure", "insecure", "continue", "proceed", "later", "please", "nothing",
	"skip", "same", "okay", "sure", "done", "stop", "wait", "nope", "yeah",
}

// isRemark reports a word such as the last in "the password is wrong" or "the password is hashed".
func isRemark(word string) bool {
	word = strings.ToLower(word)
	describes := strs.HasSuffix(word, "ed", "ing", "ble", "ly", "ive", "ory")
	return len(word) < 5 || describes || slices.Contains(remarks, word)
}
