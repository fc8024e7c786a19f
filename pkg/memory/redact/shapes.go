package redact

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
)

// issuers start the tokens of well-known services.
var issuers = []string{
	"sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_",
	"github_pat_", "glpat-", "glrt-", "gldt-", "xoxa-", "xoxb-", "xoxc-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xapp-",
	"AKIA", "ASIA", "AIza", "GOCSPX-", "ya29.", "npm_", "pypi-", "hf_", "gsk_", "xai-", "r8_", "pplx-", "SG.",
	"dop_v1_", "shpat_", "shpss_", "lin_api_", "ntn_", "figd_", "sbp_", "sb_secret_", "hvs.", "dckr_pat_", "tskey-",
	"glsa_", "PMAK-", "ATATT", "AGE-SECRET-KEY-", "eyJ",
}

func issuedToken(text string, word span) span {
	const shortestBody = 16
	if word.to-word.from < shortestBody && !strings.HasPrefix(text[word.to:], ".") {
		return span{}
	}
	i := slices.IndexFunc(issuers, func(prefix string) bool { return strings.HasPrefix(text[word.from:], prefix) })
	if i < 0 {
		return span{}
	}
	isBody := isWordByte
	if issuers[i] == "eyJ" || strings.HasSuffix(issuers[i], ".") {
		isBody = func(c byte) bool { return isWordByte(c) || c == '.' }
	}
	from := word.from + len(issuers[i])
	body := text[from:skip(near(text, from), from, isBody)]
	// A name such as npm_config_registry or sk-learn-v2 is made of short words.
	unbroken := longestRun(body)
	looksRandom := unbroken >= shortestBody || unbroken >= 8 && contains(body, strs.IsDigit)
	if len(body) < shortestBody || !looksRandom {
		return span{}
	}
	return span{word.from, len(strings.TrimRight(text[:skip(text, from, isBody)], "."))}
}

func longestRun(text string) (longest int) {
	for at := 0; at < len(text); at++ {
		end := skip(text, at, isAlnum)
		longest, at = max(longest, end-at), end
	}
	return longest
}

// randomString finds a key of no known issuer.
func randomString(text string, word span) span {
	const shortest = 32
	before := text[:word.from]
	if strs.HasSuffix(before, "/", "+", "h1:") {
		return span{} // Part of a path, a run already judged, or a checksum.
	}
	end := skip(text, word.from, isBase64)
	run := text[word.from:end]
	if len(run) < shortest || strings.HasPrefix(run, "sha") {
		return span{}
	}
	isURL := strings.HasSuffix(before, ".") && strings.Contains(run, "/")
	if isURL || !looksRandom(run) || followsDocument(text, word.from) {
		return span{}
	}
	return span{word.from, skip(text, end, func(c byte) bool { return c == '=' })}
}

// looksRandom is false for hashes and UUIDs, which have one case of letters, and for names,
// which change between cases and digits far less often.
func looksRandom(run string) bool {
	const leastChangesInHundred, rarestCaseOneIn = 27, 6
	changes, upper, lower := 0, 0, 0
	for i := 1; i < len(run); i++ {
		a, b := run[i-1], run[i]
		if isUpper(b) {
			upper++
		} else if isLower(b) {
			lower++
		}
		changesKind := strs.IsDigit(a) != strs.IsDigit(b) || isLower(a) && isUpper(b)
		if isAlnum(a) && isAlnum(b) && changesKind {
			changes++
		}
	}
	return changes*100 >= len(run)*leastChangesInHundred && min(upper, lower)*rarestCaseOneIn >= len(run)
}

// followsDocument reports that the words before an offset announce a document's id, as "the doc is" does.
func followsDocument(text string, at int) bool {
	before := strings.ToLower(lineBefore(text, at))
	for _, filler := range [...]string{"is", "id", ""} {
		before = strings.TrimSuffix(strings.TrimRight(before, " _-:=(\"'`"), filler)
	}
	return strs.HasSuffix(before, "doc", "document", "sheet", "folder", "slides")
}

// inURL finds the password in a URL, and the secret path of a webhook.
func inURL(text string, word span) span {
	rest, ok := strings.CutPrefix(near(text, word.to)[word.to:], "://")
	if !ok {
		return span{}
	}
	from := word.to + len("://")
	rest = rest[:skip(rest, 0, func(c byte) bool { return c > ' ' && !isQuote(c) })]
	for _, webhook := range [...]string{"hooks.slack.com/services/", "discord.com/api/webhooks/"} {
		if strings.HasPrefix(rest, webhook) {
			return span{from + len(webhook), skip(text, from+len(webhook), isBase64)}
		}
	}
	authority, _, _ := strings.Cut(rest, "/")
	colon, at := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	if at < 0 && colon >= 0 && skip(authority, colon+1, strs.IsDigit) < len(authority) {
		at = strings.IndexByte(rest, '@') // No port follows the colon, so the password holds a slash.
	}
	user := authority[:max(0, strings.IndexAny(authority, ":@"))]
	if at > 0 && longestRun(user) >= 20 && isMixed(user) {
		return span{from, from + at} // A token in place of the user's name.
	}
	if colon < 0 || at < colon || isPlaceholder(rest[colon+1:at]) {
		return span{}
	}
	return span{from + colon + 1, from + at}
}
