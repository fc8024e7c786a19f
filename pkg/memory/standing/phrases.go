package standing

import (
	"strings"

	"hookctl/internal/strs"
)

// weighClause judges a clause in lower case by how it opens.
func weighClause(clause string) weight {
	clause = strings.ReplaceAll(clause, "’", "'")
	if rest, ok := after(clause, "never", "always", "don't ever", "do not ever"); ok {
		return when(isOrder(rest) || opens(clause, "always remember", "always think"), lasting)
	}
	if rest, ok := after(clause, "make sure", "be sure", "remember to", "don't forget to", "do not forget to", "ensure"); ok {
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, "to "), "you ")
		if w := weighClause(rest); w > soft {
			return w
		}
		return when(!isOneTimeOrder(rest), soft)
	}
	if rest, ok := after(clause, "don't", "dont", "do not"); ok {
		return when(isOrder(rest) && !opens(rest, "do that", "do it", "do this", "bother"), firm)
	}
	if rest, ok := after(clause, "stop"); ok {
		verb, _, _ := strings.Cut(rest, " ")
		return when(strings.HasSuffix(verb, "ing"), firm)
	}
	if rest, ok := after(clause, "only"); ok {
		return when(opens(rest, "use", "ever", "touch", "edit", "change", "modify", "commit", "push", "run", "write", "work", "add"), firm)
	}
	if rest, ok := after(clause, "keep"); ok {
		return when(rest != "" && !opens(rest, "going", "it", "them", "that", "this", "on", "getting", "seeing", "working", "trying", "both"), soft)
	}
	if rest, ok := after(clause, "no"); ok {
		return when(opens(rest, "new", "more", "emoji", "emojis", "comments", "mocks", "mocking", "force", "external", "breaking", "extra", "third-party") && len(rest) < 60 && !strs.Contains(rest, "error", " is ", " are ", " were "), soft)
	}
	switch {
	case opens(clause, "from now on", "from here on", "going forward", "in future", "under no circumstances", "as a rule", "for the rest of this",
		"whenever you", "every time you", "each time you", "any time you", "you must", "you should always", "you should never", "we should always",
		"we should never", "we must", "we always use", "we never use", "rule:", "remember:", "remember that"),
		strs.HasSuffix(strings.TrimRight(clause, ".!"), " from now on", " going forward", " at all times"):
		return lasting
	case opens(clause, "avoid", "prefer", "i prefer", "i'd prefer", "i don't want you", "i never want", "i always want", "you should not", "you shouldn't", "you may not",
		"you are not allowed", "stick to", "stick with", "stay out of", "ask before", "ask me before", "check with me", "important:", "constraint:",
		"respond in", "reply in", "answer in", "before committing", "before you commit", "before pushing", "before you push"),
		opens(clause, "leave") && strs.Contains(clause, " alone", " untouched"):
		return when(!strs.HasSuffix(strings.TrimRight(clause, ".!"), "prefer that", "prefer this", "prefer it"), firm)
	case opens(clause, "i don't want", "we don't want", "we use"),
		opens(clause, "use") && !opens(clause, "use it", "use that", "use this", "use the", "use a", "use an", "use option", "use case"),
		opens(clause, "use", "run", "write") && strs.Contains(clause, " every", " each ", " all new ", " for all ", " before commit", " before push", " before you ", ", not ", " instead of ", " rather than "):
		return soft
	}
	return weighOtherLanguage(clause)
}

// weighStatement finds the rules that are not put as orders: "every handler must log".
func weighStatement(text string) weight {
	const longest = 160
	switch {
	case len(text) > longest || hasSubject(text) && !opens(text, "the", "our") || strs.HasPrefix(text, "error"):
		return notARule
	case strs.Contains(text, " must not ", " must never ", " must always ", " must stay ", " must remain ", " off limits", " off-limits"),
		opens(text, "all", "every", "any") && strs.Contains(text, " must "):
		return firm
	}
	return when(strs.Contains(text, " should always ", " should never ", " must use ", " must be in ") || opens(text, "all", "every") && strs.Contains(text, " should "), soft)
}

// isOneTimeOrder knows the things that do harm when they are done twice.
func isOneTimeOrder(clause string) bool {
	return opens(clause, "push", "commit", "merge", "deploy", "delete", "remove", "drop", "reset", "revert", "send", "publish", "release", "create", "open") &&
		!strs.Contains(clause, " every", " each ", " whenever ", " before committing", " before pushing", " instead")
}

// isOrder tells "never touch" from "never mind", "never worked" and "always the same".
func isOrder(rest string) bool {
	verb, _, _ := strings.Cut(strings.TrimLeft(rest, ", "), " ")
	verb = strings.TrimRight(verb, ".,!:;")
	inflected := strs.HasSuffix(verb, "ed", "ing", "s") && !strs.HasSuffix(verb, "ss", "eed", "embed", "bring", "ping", "focus", "alias")
	return verb != "" && !inflected && !opens(verb, "mind", "worry", "know", "think", "see", "understand", "care", "like", "have", "need", "want", "seem",
		"remember", "recall", "believe", "really", "quite", "get", "got", "been", "seen", "heard", "had", "did", "saw", "thought", "knew", "said", "ran", "made",
		"the", "a", "an", "in", "on", "at", "it", "i", "we", "you", "true", "false", "null", "empty", "good", "fun", "there", "exist", "match")
}

// weighOtherLanguage knows a few words for "never", "always", "don't" and "from now on".
func weighOtherLanguage(clause string) weight {
	if opens(clause, "nunca", "siempre", "sempre", "jamais", "toujours", "niemals", "immer", "никогда не", "Никогда не", "всегда", "Всегда", "luôn", "đừng", "Đừng",
		"a partir de ahora", "de agora em diante", "désormais", "ab jetzt", "ab sofort") {
		return firm
	}
	if strings.ContainsFunc(clause, func(r rune) bool { return r >= '\u3000' }) {
		return when(strs.Contains(clause, "不要", "禁止", "务必", "必须", "始终", "永远", "以后都", "ないで", "必ず", "常に", "今後は", "하지 마", "항상", "절대"), firm)
	}
	return notARule
}
