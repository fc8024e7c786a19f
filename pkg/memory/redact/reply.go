package redact

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
)

// request is how clearly a question asks for a secret.
type request int

const (
	notAsked request = iota
	// mentioned is "Do you have the token?": the reply may hold one, or be a plain word.
	mentioned
	// asked is "Which password?": even a plain word is taken for the secret.
	asked
	// askedForPhrase is "Which passphrase?": the secret may be several words.
	askedForPhrase
)

// Reply is Text for what was said in answer to a question, which may be all that names the secret.
func Reply(question, reply string) string {
	request := requestIn(question)
	reply = Text(reply)
	if request == notAsked {
		return reply
	}
	if end := strings.IndexAny(reply+"\n", ",.\n"); request == askedForPhrase && strings.Contains(reply[:end], " ") {
		reply = Mark + reply[end:]
	}
	var clean strings.Builder
	copied := 0
	for at := skip(reply, 0, isSpace); at < len(reply); at = skip(reply, at, isSpace) {
		word := reply[at:skip(reply, at, func(c byte) bool { return !isSpace(c) })]
		bare := strings.Trim(strings.TrimRight(word, ".,?"), "\"'`")
		isWholeAnswer := request >= asked && isAnswer(reply, span{at, at + len(word)})
		if mayBeSecret(bare, isWholeAnswer) {
			from := at + strings.Index(word, bare)
			clean.WriteString(reply[copied:from] + Mark)
			copied = from + len(bare)
		}
		at += len(word)
	}
	return clean.String() + reply[copied:]
}

// isAnswer reports a word that is all of the reply's first clause, but for an opening such as "it's".
func isAnswer(reply string, word span) bool {
	const longestOpening = 20
	if word.from > longestOpening {
		return false
	}
	opening := strings.ToLower(strings.TrimSpace(reply[:word.from]))
	endsClause := word.to == len(reply) || !isBlank(reply[word.to]) || strs.HasSuffix(word.of(reply), ".", ",")
	openings := []string{"", "it's", "it’s", "its", "it is", "use", "try", "just use"}
	return endsClause && slices.Contains(openings, opening)
}

func mayBeSecret(word string, isWholeAnswer bool) bool {
	if len(word) < 4 || strings.Contains(word, Mark) {
		return false
	}
	if isPlaceholder(word) || isCode(word) || strings.Contains(word, "://") {
		return false
	}
	plain := strings.ToLower(strings.TrimRight(word, "!"))
	return isUnusual(plain) || isWholeAnswer && !slices.Contains(remarks, plain)
}

var (
	secretWords = []string{
		"password", "passphrase", "passcode", "pw", "pwd", "pin", "otp", "secret", "token", "credentials", "creds",
	}
	// afterSecret may follow the secret's name while it stays the subject. In "token refresh" it does not.
	afterSecret = []string{
		"for", "to", "so", "of", "on", "and", "or", "should", "shall", "do", "does", "did", "is", "was", "would", "can",
		"you", "i", "that", "here", "please",
	}
	requestPhrases = []string{
		"what is", "what's", "what are", "provide", "enter ", "give me", "send me", "paste", "share",
		"tell me", "need ",
	}
	yesOrNoOpeners = []string{
		"shall", "should", "do", "does", "is", "are", "can", "may", "want", "would", "did", "have",
	}
)

// requestIn looks at the last sentences of what the agent said.
func requestIn(text string) (clearest request) {
	const lastSentences = 300
	text = strings.ToLower(text[max(0, len(text)-lastSentences):])
	for line := range strings.Lines(text) {
		for line = strings.TrimRight(line, " *\r\n"); line != ""; {
			end := min(len(line), skip(line, 0, func(c byte) bool { return strings.IndexByte(".?!", c) < 0 })+1)
			clearest, line = max(clearest, requestInSentence(line[:end])), line[end:]
		}
	}
	return clearest
}

func requestInSentence(sentence string) (clearest request) {
	isQuestion := strs.HasSuffix(sentence, "?", ":")
	words := strings.FieldsFunc(sentence, func(c rune) bool { return strings.ContainsRune(" \t\n.?!:,()*`\"_", c) })
	for i := range words {
		staysSubject := i+1 == len(words) || slices.Contains(afterSecret, words[i+1])
		if !namesSecret(words[:i+1]) || !staysSubject {
			continue
		}
		lastFew := words[max(0, i-3):i]
		asksWhich := slices.Contains(lastFew, "which") || slices.Contains(lastFew, "what")
		isBarePrompt := i <= 2 && !slices.Contains(yesOrNoOpeners, words[0])
		isRequest := strs.Contains(strings.Join(words[:i], " ")+" ", requestPhrases...)
		switch {
		case isRequest, isQuestion && (asksWhich || isBarePrompt):
			if words[i] == "passphrase" {
				return askedForPhrase
			}
			return asked
		case isQuestion:
			clearest = mentioned
		}
	}
	return clearest
}

// namesSecret reports whether the last of the words does.
func namesSecret(words []string) bool {
	last := words[len(words)-1]
	if last == "key" && len(words) > 1 {
		return strs.Contains(words[len(words)-2], keyKinds...)
	}
	return slices.Contains(secretWords, last)
}
