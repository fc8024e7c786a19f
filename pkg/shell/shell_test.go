package shell

import (
	"slices"
	"strings"
	"testing"

	"hookctl/pkg/filter/intent"
)

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"cd x && CI=1 go test ./... | tail":        "go",
		"sudo -u app timeout -k 5 60 /bin/make -j": "make",
		"time env A=1 nice -n 5 cargo build":       "cargo",
		"uv run --with rich pytest -x":             "uv pytest",
		"python3 -m pytest":                        "python3 pytest",
		"npx --token s3cret eslint .":              "npx",
		"npm ci && npx jest && git status":         "npm npx git jest",
		"echo start; make; echo done":              "make",
		`bash -lc "cd x && mvn verify"`:            "bash mvn",
		"(cd web; npm run build) 2>&1 | tail -5":   "npm",
		"for f in *.c; do gcc -c $f; done":         "gcc",
		"TOKEN=$(vault read x) curl example.com":   "curl",
		"echo hello":                               "echo",
		"$SECRET --flag":                           "",
		"TOKEN=s3cret":                             "",
		"echo 'unclosed":                           "",
		"":                                         "",
	} {
		line := Parse(text)
		if got := strings.Join(line.Names, " "); got != want || !strings.HasSuffix(want, line.Name) {
			t.Errorf("%s: names %q and name %q, want %q", text, got, line.Name, want)
		}
	}
}

func TestIntent(t *testing.T) {
	const onlyTests = intent.Tests | intent.OnlyTests
	for text, want := range map[string]intent.Set{
		"cat main.go":                                     intent.Reads,
		"go vet . && sed -n 1,80p main.go":                intent.Reads,
		"git -C repo show HEAD~2:main.go":                 intent.Reads,
		"cat logs/handler.go":                             intent.Reads,
		"grep -v '^#' nginx.conf":                         intent.Reads | intent.Quotes,
		"grep -n '' main.go":                              intent.Reads | intent.Quotes,
		"python3 - <<EOF\nprint(open('a').read())\nEOF":   intent.Reads,
		"bash <<'EOF'\ncat main.go\nEOF":                  intent.Reads,
		`bash -euo pipefail -c "cat a.py"`:                intent.Reads,
		"ls | xargs -P4 cat":                              intent.Reads | intent.Lists,
		`x=$(cat a.py); echo "$x"`:                        intent.Reads,
		`x=$(cat a.py); make; echo "$y"`:                  0,
		`echo "$(<a.py)"`:                                 intent.Reads,
		`while read l; do echo "$l"; done < a.py`:         intent.Reads,
		`eval "cat a.py"`:                                 intent.Reads,
		"docker run --rm img /bin/cat a.py":               intent.Reads,
		"hg cat a.py":                                     intent.Reads,
		"zstdcat a.py.zst":                                intent.Reads,
		"aws s3 cp s3://b/a.py -":                         intent.Reads,
		"aws s3api list-objects --query 'Contents[].Key'": intent.Selects,
		"kubectl get cm x -o jsonpath={.data.a}":          intent.Selects,
		"curl -s localhost | jq '.[0:35]'":                intent.Capped,
		"terraform plan":                                  intent.Selects,
		"npx jest cart --verbose":                         onlyTests | intent.NamesFiles,
		"vitest run --reporter verbose":                   onlyTests,
		"ps aux | grep node":                              intent.Searches,
		"psql -c 'select 1'":                              intent.Selects,
		"git diff | grep '^+'":                            intent.Reads | intent.Lists | intent.Searches,
		`find . -name '*.md' -exec cat {} \;`:             intent.Reads | intent.Lists,
		"git ls-files | xargs cat":                        intent.Reads | intent.Lists,
		`echo "$(cat notes.md)"`:                          intent.Reads,
		"docker exec -it web cat /etc/hosts":              intent.Reads,
		`ssh -p 22 host 'cd /srv && cat app.conf'`:        intent.Reads,
		"echo 'unclosed":                                  intent.Reads,
		"cat > main.go <<EOF\nx\nEOF\ngo build":           0,
		"git commit -m \"$(cat <<EOF\nx\nEOF\n)\"":        0,
		"sed -i s/a/b/ main.go && make":                   0,
		"make 2>/dev/null | cat":                          0,
		"curl -s localhost/api | jq .":                    0,
		"curl -s localhost/api | jq .items":               intent.Selects,
		"cat app.log.1":                                   intent.ReadsLog,
		"tail -n 500 /var/log/syslog":                     intent.ReadsLog | intent.Bounded,
		"rg -n TODO":                                      intent.Searches | intent.Quotes | intent.Numbers,
		"make | tail -50":                                 intent.Capped,
		"git log -n 40":                                   intent.Capped,
		"mise run test:ci":                                onlyTests | intent.RunsTasks,
		"go test -run=TestX ./...":                        onlyTests | intent.NamesTests,
		"pytest a.py::test_b":                             onlyTests | intent.NamesTests,
		"cargo test parser":                               onlyTests | intent.NamesTests,
		"pytest -v tests/test_a.py":                       onlyTests | intent.NamesTests,
		"pytest a.py b.py":                                onlyTests | intent.NamesFiles,
		"jest --config jest.config.js":                    onlyTests,
		"./seed && go test ./...":                         intent.Tests,
		"git diff Cargo.lock src":                         intent.Lists | intent.NamesLock,
		"git diff -- . ':!Cargo.lock'":                    intent.Lists,
		"cat app.log | tail -30":                          intent.ReadsLog | intent.Bounded,
		"make -n":                                         intent.Selects,
		"hookctl run -- make":                             intent.Filtered,
		"make | hookctl filter":                           intent.Filtered,
	} {
		if got := Parse(text).Intent.Set; got != want {
			t.Errorf("%q: asks %09b, want %09b", text, got, want)
		}
	}
}

func TestRecoveryFiles(t *testing.T) {
	for text, want := range map[string][]string{
		"cat ~/.claude/p/s/tool-results/b1.txt":             {"~/.claude/p/s/tool-results/b1.txt"},
		`grep x "/My Files/tool-results/b1.txt" | head`:     {"/My Files/tool-results/b1.txt"},
		"F=/tmp/hookctl-1/hk-12.txt; tail $F; wc <hk-3.txt": {"/tmp/hookctl-1/hk-12.txt", "hk-3.txt"},
		`python3 -c "print(open('/t/hk-1.txt').read())"`:    {"/t/hk-1.txt"},
		"rm /tmp/hk-1.txt; cat hk-notes.md":                 nil,
	} {
		if got := Parse(text).RecoveryFiles; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestLinesPastTheLimitsCountAsReads(t *testing.T) {
	for _, opener := range []string{"(", "$(", "{ ", "if ", "a|", "! ", "`", "sh -c "} {
		if line := Parse(strings.Repeat(opener, 1<<20)); line.Intent.Set != intent.Reads || line.Name != "" {
			t.Errorf("%q: got %+v", opener, line)
		}
	}
	if line := Parse(strings.Repeat("(", 300) + "make" + strings.Repeat(" )", 300)); line.Intent.Set != intent.Reads {
		t.Errorf("deep brackets: got %+v", line)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"cd x && A=1 go test -run X | tail", `ssh h 'sh -c "cat hk-1.txt"'`, "find . -exec grep -e x {} + >f",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if line := Parse(text); line.Name != "" && (!isName(line.Name) || line.Names[len(line.Names)-1] != line.Name) {
			t.Errorf("got %+v", line)
		}
	})
}
