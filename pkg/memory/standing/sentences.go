package standing

import (
	"strings"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
)

// ownSentences splits a message into sentences, without the code, quotations
// and terminal output that were pasted into it.
func ownSentences(text string) (sentences []string) {
	var current list
	fenced, wrapped := false, ""
	flush := func() { sentences, wrapped = appendSentences(sentences, wrapped), "" }
	endList := func() { sentences, current = append(sentences, current.sentences()...), list{} }
	for raw := range strings.Lines(text) {
		line := strings.TrimSpace(raw)
		item, isItem := prose.CutBullet(line)
		isFence := strs.HasPrefix(line, "```", "~~~")
		if !isFence && current.take(item, isItem) {
			continue
		}
		endList()
		switch {
		case isFence:
			fenced = fenced != (strings.Count(line, line[:3]) == 1)
			flush()
			continue
		case fenced || line == "" || isPasted(line) || !isItem && wrapped == "" && (raw[0] == '\t' || strings.HasPrefix(raw, "    ")):
			flush()
		case !isItem && len(wrapped) >= 60 && len(wrapped) <= maxRuleSize && continues(wrapped, line):
			wrapped += " " + line
		default:
			flush()
			wrapped = item
		}
		if !fenced {
			if current = listUnder(item); current.lead != "" {
				flush()
			}
		}
	}
	flush()
	endList()
	return sentences
}

// continues reports a line that goes on with a hard-wrapped sentence.
func continues(before, line string) bool {
	return !strs.HasSuffix(before, ".", "!", "?", ":") && line[0] >= 'a' && line[0] <= 'z' && weighClause(line) == notARule
}

func isPasted(line string) bool {
	// A quoted name may open a sentence: "vendor/" must never change.
	if first, rest, _ := strings.Cut(line, " "); strs.HasPrefix(first, `"`, "“") {
		return rest == "" || !strs.HasSuffix(first, `"`, "”")
	}
	label, _, labelled := strings.Cut(line, ": ")
	return strs.HasPrefix(line, ">", "//", "/*", "#", "$ ", "|", "│", "⎿", "⏺", "●", "❯", "+", "<") || strings.HasSuffix(line, "{") ||
		labelled && (strs.Contains(label, "WARN ", "ERROR", "ERR!", "npm warn") || strs.HasSuffix(label, "warning", "error", "hint", "fatal", "nWarning", "Error"))
}

func appendSentences(sentences []string, text string) []string {
	start, inCode := 0, false
	for i, r := range text {
		end := i + 1
		switch r {
		case '`':
			inCode = !inCode
			continue
		case '。', '！', '？':
			end = i + len("。")
		case '.', '!', '?':
			if inCode || !strings.HasPrefix(text[end:], " ") || strs.HasSuffix(text[:end], "e.g.", "i.e.", " vs.", "/...") {
				continue
			}
		default:
			continue
		}
		sentences, start = append(sentences, strings.TrimSpace(text[start:end])), end
	}
	if rest := strings.TrimSpace(text[start:]); rest != "" {
		sentences = append(sentences, rest)
	}
	return sentences
}
