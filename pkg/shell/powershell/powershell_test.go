package powershell

import (
	"slices"
	"strings"
	"testing"

	"hookctl/pkg/filter/intent"
)

func TestParse(t *testing.T) {
	for _, test := range []struct {
		text, name string
		has        intent.Set
	}{
		{`Set-Location C:\src\; go test ./... 2>&1`, "go", intent.Tests},
		{`$env:CI="1"; npm.cmd test | Select-Object -Last 30`, "npm", intent.Bounded},
		{`& "C:\Program Files\Go\bin\go.exe" test ./...`, "go", intent.Tests},
		{"go `\r\n  test ./... # cat notes", "go", intent.Tests},
		{"<# cat notes #> go test ./... |\n  Out-String", "go", intent.Tests},
		{`if (-not $done) { pytest -q } else { Write-Host 'it''s done' }`, "pytest", intent.Tests},
		{"Write-Host \"a `\" ; cat b\"; .\\gradlew.bat test", "gradlew", intent.Tests},
		{"git commit -m @'\ncat it's\n'@ && go test", "go", intent.Tests},
		{`DIR "C:\a b\" -Recurse`, "Get-ChildItem", intent.Lists},
		{`sls -Path *.go -Pattern func`, "Select-String", intent.Searches},
		{`get-content package.json`, "Get-Content", intent.Reads},
		{`(gc a.json)[10..20]`, "Get-Content", intent.Reads},
		{`$lines = Get-Content a.json; $lines[0..5]`, "Get-Content", intent.Reads},
		{`$lines=gc a.json`, "Get-Content", intent.Reads},
		{`ls *.json | ForEach-Object { type $_ }`, "Get-ChildItem", intent.Reads},
		{`git show HEAD:package.json`, "git", intent.Reads},
		{`[IO.File]::ReadAllText('a.json')`, "", intent.Reads},
		{`Write-Output "$(Get-Content a.json)"`, "echo", intent.Reads},
		{`cmd /c "type a.json"`, "cmd", intent.Reads},
		{`& $tool a.json`, "", intent.Reads},
		{`echo "never closed`, "echo", intent.Reads},
		{`echo 'never closed`, "echo", intent.Reads},
		{strings.Repeat("go test; ", maxLength), "", intent.Reads},
	} {
		line := Parse(test.text)
		readsAsWanted := line.Intent.Has(intent.Reads) == test.has.Has(intent.Reads)
		if line.Name != test.name || !line.Intent.Has(test.has) || !readsAsWanted {
			t.Errorf("%.80q: got %q and %b, want %q and %b", test.text, line.Name, line.Intent.Set, test.name, test.has)
		}
	}
}

func TestTheOffSwitch(t *testing.T) {
	for text, want := range map[string]bool{
		`$env:HOOKCTL='off'; go test`: true, `$Env:hookctl = "off"; go test; $env:HOOKCTL = $null`: true,
		`$env:HOOKCTL='on'; go test`: false, `$env:OTHER='off'; go test`: false, `echo '$env:HOOKCTL=off'`: false,
	} {
		if Parse(text).Off != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestRecoveryFilesKeepTheirBackslashes(t *testing.T) {
	const path = `C:\Users\me\.claude\projects\p\s\tool-results\hk-123456789.txt`
	if got := Parse("Get-Content " + path + " -Tail 5").RecoveryFiles; !slices.Equal(got, []string{path}) {
		t.Errorf("got %q", got)
	}
}

// Whatever stands before it, a read is either found or the line is in doubt.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"$a = @{b='c'}", "go test `", `"$(`, "@\"\n\"@", "<#", "$a=", "& .", "a |"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !Parse(text + " \n;\nGet-Content a.json").Intent.Has(intent.Reads) {
			t.Errorf("the read after %q was missed", text)
		}
	})
}
