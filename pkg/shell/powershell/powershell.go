// Package powershell reads a PowerShell command line for what the agent asked for.
// It splits the line by PowerShell's own rules and knows its cmdlets. What a program
// such as git is asked for depends on its arguments alone, and package shell tells that.
package powershell

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/shell"
)

// maxLength is the length past which a line is not read.
const maxLength = 64 << 10

// Parse never fails: a line that may hide a command from us counts as a read, which stays exact.
func Parse(text string) shell.Line {
	if len(text) > maxLength {
		return shell.Line{Intent: intent.Intent{Set: intent.Reads}}
	}
	var r reader
	pipelines, sure := scan(text)
	if !sure {
		r.asks |= intent.Reads
	}
	var script []string
	for _, commands := range pipelines {
		var stages []string
		for _, words := range commands {
			if argv := r.argv(words); len(argv) > 0 {
				stages = append(stages, spell(argv))
			}
		}
		script = append(script, strings.Join(stages, " | "))
	}
	line := shell.Parse(strings.Join(script, "\n"))
	line.Intent.Set |= r.asks
	line.Off = r.off
	return line
}

// reader gathers what package shell cannot know.
type reader struct {
	asks intent.Set
	off  bool
}

// argv is the program that a command runs, with its arguments. It is empty for an expression.
func (r *reader) argv(words command) []string {
	words = r.pastAssignment(words)
	called := len(words) > 0 && (words[0].text == "&" || words[0].text == ".")
	if called {
		words = words[1:]
	}
	if len(words) == 0 {
		return nil
	}
	name := words[0].text
	switch {
	case strings.Contains(name, "::"), called && strings.HasPrefix(name, "$"):
		r.asks |= intent.Reads // A .NET method, or a program in a variable, could print any file.
		return nil
	case !called && isExpression(words[0]):
		return nil
	}
	argv := []string{r.program(name)}
	for _, arg := range words[1:] {
		if arg.quoted || !strings.Contains(arg.text, ">&") {
			argv = append(argv, arg.text)
		}
	}
	return argv
}

// pastAssignment drops "$name =" from the start of a command.
func (r *reader) pastAssignment(words command) command {
	variable, value, joined := strings.Cut(words[0].text, "=")
	if !strings.HasPrefix(variable, "$") {
		return words
	}
	rest := words[1:]
	if !joined {
		if len(rest) == 0 || !strings.HasPrefix(rest[0].text, "=") {
			return words
		}
		value, rest = rest[0].text[1:], rest[1:]
	}
	if value != "" {
		rest = append(command{{text: value}}, rest...)
	}
	if !strings.HasPrefix(strings.ToLower(variable), "$env:") {
		return rest
	}
	if strings.EqualFold(variable, "$env:HOOKCTL") && len(rest) > 0 {
		r.off = r.off || rest[0].text == "off"
	}
	return nil
}

// isExpression tells a value, an operator or a keyword from the name of a command.
func isExpression(first word) bool {
	if first.quoted || first.text == "" {
		return true
	}
	isNumber := strings.Trim(first.text, ".0123456789") == ""
	isMember := first.text[0] == '.' && !strings.ContainsAny(first.text, `/\`)
	if isNumber || isMember || strs.HasPrefix(first.text, "$", "[", "-", "+", "!", "=") {
		return true
	}
	const keywords = "if elseif else foreach for while do until switch try catch finally function param throw return"
	return slices.Contains(strings.Fields(keywords), strings.ToLower(first.text))
}

// program gives a cmdlet or an alias its full name, and notes what it asks for.
func (r *reader) program(name string) string {
	for _, known := range cmdlets {
		spellings := strings.Fields(known.spellings)
		if slices.ContainsFunc(spellings, func(spelling string) bool { return strings.EqualFold(spelling, name) }) {
			r.asks |= known.asks
			return spellings[0]
		}
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, ".cmd"), ".bat")
}

// cmdlets go by their first spelling. Where that is an alias, package shell knows a program of that name.
var cmdlets = [...]struct {
	spellings string
	asks      intent.Set
}{
	{"Get-Content gc cat type", intent.Reads},
	{"Get-Help help man", intent.Reads},
	{"Format-Hex fhx", intent.Reads},
	{"Compare-Object compare diff", intent.Reads},
	{"Select-String sls", intent.Searches | intent.Quotes},
	{"Select-Object select", intent.Selects | intent.Bounded},
	{"Where-Object where ?", intent.Selects},
	{"Get-ChildItem gci dir ls", intent.Lists},
	{"Import-Csv ipcsv", intent.Lists},
	{"Invoke-Pester", intent.Tests},
	// These run a script that we do not see.
	{"Invoke-Expression iex", intent.Reads},
	{"cmd cmd.exe", intent.Reads},
	{"powershell powershell.exe", intent.Reads},
	{"pwsh pwsh.exe", intent.Reads},
	{"wsl wsl.exe", intent.Reads},
	// A line is not about these.
	{"cd Set-Location sl chdir Push-Location Pop-Location", 0},
	{"echo Write-Output Write-Host write", 0},
	{"rm Remove-Item del ri", 0},
	{"mkdir New-Item ni md", 0},
	{"sleep Start-Sleep", 0},
}

// spell quotes every word, so that package shell takes none of it for syntax.
func spell(argv []string) string {
	quoted := make([]string, len(argv))
	for i, arg := range argv {
		quoted[i] = strs.ShellQuote(arg)
	}
	return strings.Join(quoted, " ")
}
