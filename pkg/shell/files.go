package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/output/recovery"
)

// readOf is the intent of printing the files.
func readOf(files []string) intent.Set {
	if len(files) == 0 || slices.ContainsFunc(files, func(file string) bool { return !isLog(file) }) {
		return intent.Reads
	}
	return intent.ReadsLog
}

// tailOf is the intent of printing the end of the files. Nobody edits what a job has written, so that is a log too.
func tailOf(files []string) intent.Set {
	isSource := func(file string) bool { return !isLog(file) && !among(path.Ext(file), ".out .output .err") }
	if len(files) == 0 || slices.ContainsFunc(files, isSource) {
		return intent.Reads | intent.Bounded
	}
	return intent.ReadsLog | intent.Bounded
}

// isLog goes by the name: app.log, app.log.2.gz, or a data file in a folder of logs.
func isLog(file string) bool {
	extension := path.Ext(strings.TrimRight(strings.TrimSuffix(file, ".gz"), ".0123456789"))
	inLogFolder := among(path.Base(path.Dir(file)), "log logs") || strings.HasPrefix(file, "/var/log/")
	holdsData := extension == "" || among(extension, ".jsonl .ndjson .txt .out .err")
	namedAsLog := extension == ".log" || baseName(file) == "nohup.out"
	return namedAsLog || inLogFolder && holdsData
}

// isDocumentURL spots the address of a source file or a text document.
func isDocumentURL(arg string) bool {
	_, address, _ := strings.Cut(arg, "://")
	host, file, _ := strings.Cut(address, "/")
	const documents = ".md .rst .txt .go .py .rs .ts .js .rb .java .c .h .sh .toml .yaml .yml .proto .patch .diff"
	return strings.HasPrefix(host, "raw.") || among(path.Ext(file), documents)
}

// recoveryFiles finds saved outputs in any word: an argument, a variable's
// value, or the text of an inline script.
func recoveryFiles(text string, file *syntax.File) (files []string) {
	if !recovery.Mentioned(text) {
		return nil
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			return !among(unwrap(Words(node.Args...)).program, "rm ls stat")
		case *syntax.Word:
			for _, name := range pathsIn(unquote(node.Parts)) {
				if isRecoveryFile(name) && !slices.Contains(files, name) {
					files = append(files, name)
				}
			}
		}
		return true
	})
	return files
}

func pathsIn(word string) []string {
	const scriptMarks = "'\"()\n"
	if !strings.ContainsAny(word, scriptMarks) && isRecoveryFile(word) && strings.ContainsAny(word[:1], "/~.$") {
		return []string{word} // Its spaces are part of the path.
	}
	return strings.FieldsFunc(word, func(c rune) bool { return strings.ContainsRune(scriptMarks+" ;|<", c) })
}

func isRecoveryFile(name string) bool {
	base := baseName(name)
	folder := baseName(strings.TrimRight(strings.TrimSuffix(name, base), `/\`))
	return recovery.IsFile(folder, base)
}
