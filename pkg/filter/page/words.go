package page

import (
	"strings"

	"hookctl/internal/strs"
)

// vocabulary is the level of one ASCII word.
func vocabulary(word, before, after string) Level {
	var buffer [16]byte
	if len(word) > 5 && (strings.HasSuffix(word, "Error") || strings.HasSuffix(word, "Exception")) {
		return Failure
	}
	if len(word) > 7 && strings.HasSuffix(word, "Warning") {
		return Warning
	}
	if len(word) > len(buffer) {
		return Plain
	}
	for i := range len(word) {
		buffer[i] = word[i] | 0x20
	}
	switch string(buffer[:len(word)]) {
	case "error", "errors", "errored", "err", "errno", "fail", "fails", "failed", "failing", "failure", "failures",
		"fatal", "panic", "panicked", "exception", "traceback", "assertion", "critical", "crit", "severe", "emerg",
		"abort", "aborted", "crash", "crashed", "killed", "segmentation", "segfault", "sigsegv", "sigabrt", "sigkill",
		"denied", "refused", "rejected", "unauthorized", "forbidden", "cannot", "unable", "undefined", "unresolved",
		"unhandled", "uncaught", "unexpected", "mismatch", "conflict", "deadlock", "corrupt", "corrupted", "oom",
		"enoent", "eacces", "eperm", "econnrefused", "econnreset", "etimedout", "eaddrinuse", "enospc",
		"fehler", "fehlgeschlagen", "erreur", "erreurs", "errore", "errori", "errores", "erro", "erros",
		"fallo", "fallido", "fallito", "falha", "falhou", "fout", "mislukt", "hata", "chyba", "virhe", "gagal",
		"crashloopbackoff", "imagepullbackoff", "errimagepull", "oomkilled", "evicted", "unhealthy",
		"verweigert", "impossible", "impossibile", "introuvable", "denegado", "negado":
		return Failure
	case "cp", "mv", "rm", "ls", "cat", "mkdir", "chmod", "chown", "ln", "tar", "sed", "sh", "bash", "zsh":
		return failureIf(before == "" && strings.HasPrefix(after, ": ")) // They sign their errors so in any language.
	case "nicht":
		return failureIf(strs.HasPrefix(after, " gefunden", " möglich"))
	case "not":
		return failureIf(strs.HasPrefix(after, " ok", " found", " permitted", " defined"))
	case "no":
		return failureIf(strs.HasPrefix(after, " such ", " space left", " module named", " rule to make"))
	case "could", "can":
		return failureIf(strs.HasPrefix(after, " not ", "'t "))
	case "timed":
		return failureIf(strings.HasPrefix(after, " out"))
	case "caused":
		return failureIf(strings.HasPrefix(after, " by"))
	case "memory":
		return failureIf(strings.HasSuffix(before, "ut of "))
	case "lost":
		return failureIf(strings.HasSuffix(before, "definitely "))
	case "race":
		return failureIf(strings.HasSuffix(before, "DATA "))
	case "exit", "exited":
		return failureIf(givesExitCode(after))
	case "http", "status":
		return statusLevel(after)
	case "warn", "warning", "warnings", "deprecated", "timeout", "invalid", "missing", "vulnerability",
		"vulnerabilities", "unmet", "leak", "leaks", "leaked",
		"warnung", "avertissement", "advertencia", "aviso", "attenzione":
		return Warning
	case "received":
		if strings.HasPrefix(after, ":") {
			return Detail
		}
	case "expected", "actual", "got", "want", "skip", "skipped", "xfail", "xpass", "flaky":
		return Detail
	case "passed", "passing", "tests", "examples", "specs", "problems", "issues", "assertions":
		return Total
	}
	return Plain
}

// givesExitCode matches what follows "exit" in "exit 2", "exited with code 1" and "exit status: 3".
func givesExitCode(after string) bool {
	for _, filler := range [...]string{" with", " exit", " code", " status", ":", "=", " "} {
		after = strings.TrimPrefix(after, filler)
	}
	return StartsWithDigit(after) && after[0] != '0'
}

func failureIf(matches bool) Level {
	if matches {
		return Failure
	}
	return Plain
}

// statusLevel judges the HTTP status after "status" or "HTTP".
func statusLevel(after string) Level {
	for _, version := range []string{"/1.0", "/1.1", "/2.0", "/2", "_code"} {
		after = strings.TrimPrefix(after, version)
	}
	code := strings.TrimLeft(after, `":= `)
	switch {
	case Digits(code) != 3:
		return Plain
	case code[0] == '5':
		return Failure
	case code[0] == '4':
		return Warning
	}
	return Plain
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
