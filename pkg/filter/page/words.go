package page

import (
	"strings"
	"sync"

	"hookctl/internal/strs"
)

// sense is what some words mean.
type sense struct {
	words string
	level Level
	// where, if set, says in which surroundings the words have the level.
	where func(before, after string) bool
}

func followedBy(starts ...string) func(before, after string) bool {
	return func(_, after string) bool { return strs.HasPrefix(after, starts...) }
}

func precededBy(end string) func(before, after string) bool {
	return func(before, _ string) bool { return strings.HasSuffix(before, end) }
}

func senses() []sense {
	return []sense{
		{
			words: "error errors errored err errno fail fails failed failing failure failures fatal panic panicked " +
				"exception traceback assertion critical crit severe emerg abort aborted crash crashed killed " +
				"segmentation segfault sigsegv sigabrt sigkill denied refused rejected unauthorized forbidden " +
				"cannot unable undefined unresolved unhandled uncaught unexpected mismatch conflict deadlock " +
				"corrupt corrupted oom enoent eacces eperm econnrefused econnreset etimedout eaddrinuse enospc " +
				"fehler fehlgeschlagen erreur erreurs errore errori errores erro erros fallo fallido fallito " +
				"falha falhou fout mislukt hata chyba virhe gagal crashloopbackoff imagepullbackoff errimagepull " +
				"oomkilled evicted unhealthy verweigert impossible impossibile introuvable denegado negado",
			level: Failure,
		},
		// These programs sign their errors in any language.
		{"cp mv rm ls cat mkdir chmod chown ln tar sed sh bash zsh", Failure, func(before, after string) bool {
			return before == "" && strings.HasPrefix(after, ": ")
		}},
		{"nicht", Failure, followedBy(" gefunden", " möglich")},
		{"not", Failure, followedBy(" ok", " found", " permitted", " defined")},
		{"no", Failure, followedBy(" such ", " space left", " module named", " rule to make")},
		{"could can", Failure, followedBy(" not ", "'t ")},
		{"timed", Failure, followedBy(" out")},
		{"caused", Failure, followedBy(" by")},
		{"memory", Failure, precededBy("ut of ")},
		{"lost", Failure, precededBy("definitely ")},
		{"race", Failure, precededBy("DATA ")},
		{"exit exited", Failure, func(_, after string) bool { return givesExitCode(after) }},
		{"http status", Failure, func(_, after string) bool { return statusClass(after) == '5' }},
		{"http status", Warning, func(_, after string) bool { return statusClass(after) == '4' }},
		{
			words: "warn warning warnings deprecated timeout invalid missing vulnerability vulnerabilities unmet " +
				"leak leaks leaked warnung avertissement advertencia aviso attenzione",
			level: Warning,
		},
		{"received", Detail, followedBy(":")},
		{"expected actual got want skip skipped xfail xpass flaky", Detail, nil},
		{"passed passing tests examples specs problems issues assertions", Total, countedBy},
	}
}

// lexicon finds the senses of a word.
type lexicon struct {
	// sieve has a bit for the hash of each word. Most words are turned away by it, at no further cost.
	sieve  [1 << 10]uint64
	senses map[string][]sense
}

var theLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{senses: make(map[string][]sense, 200)}
	for _, s := range senses() {
		for word := range strings.FieldsSeq(s.words) {
			_, hash := scanWord(word, 0)
			l.sieve[hash/64] |= 1 << (hash % 64)
			l.senses[word] = append(l.senses[word], s)
		}
	}
	return l
})

// scanWord returns the end of the letters at an offset, and a hash of them that ignores their case.
func scanWord(text string, start int) (end int, hash uint16) {
	for end = start; end < len(text) && strs.IsLetter(text[end]); end++ {
		hash = hash*33 + uint16(text[end]|0x20)
	}
	return end, hash
}

// mayKnow is false for nearly every word that has no level.
func (l *lexicon) mayKnow(word string, hash uint16) bool {
	return l.sieve[hash/64]&(1<<(hash%64)) != 0 || len(word) > len("Error") && typeLevel(word) != Plain
}

// typeLevel judges a name such as ValueError by its end.
func typeLevel(word string) Level {
	switch {
	case strings.HasSuffix(word, "Error"), strings.HasSuffix(word, "Exception"):
		return Failure
	case strings.HasSuffix(word, "Warning"):
		return Warning
	}
	return Plain
}

// level is that of one ASCII word in its surroundings.
func (l *lexicon) level(word, before, after string) Level {
	for _, s := range l.senses[strings.ToLower(word)] {
		if s.where == nil || s.where(before, after) {
			return s.level
		}
	}
	return typeLevel(word)
}

// givesExitCode matches what follows "exit" in "exit 2", "exited with code 1" and "exit status: 3".
func givesExitCode(after string) bool {
	for _, filler := range [...]string{" with", " exit", " code", " status", ":", "=", " "} {
		after = strings.TrimPrefix(after, filler)
	}
	return StartsWithDigit(after) && after[0] != '0'
}

// statusClass is the first digit of the HTTP status after "status" or "HTTP", or 0.
func statusClass(after string) byte {
	for _, version := range [...]string{"/1.0", "/1.1", "/2.0", "/2", "_code"} {
		after = strings.TrimPrefix(after, version)
	}
	if code := strings.TrimLeft(after, `":= `); Digits(code) == 3 {
		return code[0]
	}
	return 0
}

// foreignLevel finds signs and words that are not ASCII. It goes by their first
// letter, so that a line costs one pass.
func foreignLevel(text string) (level Level, at int) {
	for i, letter := range text {
		rest, fails, warns := text[i:], false, false
		switch letter {
		case '✗', '✘', '✕', '✖', '❌', '●', '⨯', '💥':
			fails = true
		case '×':
			fails = i == 0 && strings.HasPrefix(rest, "× ")
		case '⚠':
			warns = true
		case 'é', 'É', 'ó', 'ł', 'ỗ':
			fails = strs.HasPrefix(rest[len(string(letter)):], "chec", "chou", "CHEC", "ąd", "ęd") ||
				strings.HasPrefix(rest, "ỗi")
		case 'ш', 'Ш', 'с', 'С', 'у', 'м', 'р':
			fails = strs.HasPrefix(rest, "шибк", "ШИБК", "сбой", "Сбой", "удалось", "милк", "ровал")
			warns = strings.HasPrefix(rest, "упрежд")
		case '错', '錯', '失', '异', '異', '例', 'エ', '오', '실', 'خ':
			fails = strs.HasPrefix(rest, "错误", "錯誤", "失败", "失敗", "异常", "異常", "例外", "エラー", "오류", "실패", "خطأ")
		case 'で', '无', '無', '없':
			fails = strs.HasPrefix(rest, "できません", "无法", "無法", "없습니다")
		case '警', '경':
			warns = strs.HasPrefix(rest, "警告", "경고")
		}
		if fails {
			return Failure, i
		}
		if warns && level == Plain {
			level, at = Warning, i
		}
	}
	return level, at
}
