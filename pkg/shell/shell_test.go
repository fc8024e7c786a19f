package shell

import (
	"slices"
	"strings"
	"testing"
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
	for text, want := range map[string]Intent{
		"cat main.go":                                     Reads,
		"go vet . && sed -n 1,80p main.go":                Reads,
		"git -C repo show HEAD~2:main.go":                 Reads,
		"cat logs/handler.go":                             Reads,
		"grep -v '^#' nginx.conf":                         Reads | Quotes,
		"grep -n '' main.go":                              Reads | Quotes,
		"python3 - <<EOF\nprint(open('a').read())\nEOF":   Reads,
		"bash <<'EOF'\ncat main.go\nEOF":                  Reads,
		`bash -euo pipefail -c "cat a.py"`:                Reads,
		"ls | xargs -P4 cat":                              Reads | Lists,
		`x=$(cat a.py); echo "$x"`:                        Reads,
		`x=$(cat a.py); make; echo "$y"`:                  0,
		`echo "$(<a.py)"`:                                 Reads,
		`while read l; do echo "$l"; done < a.py`:         Reads,
		`eval "cat a.py"`:                                 Reads,
		"docker run --rm img /bin/cat a.py":               Reads,
		"hg cat a.py":                                     Reads,
		"zstdcat a.py.zst":                                Reads,
		"aws s3 cp s3://b/a.py -":                         Reads,
		"aws s3api list-objects --query 'Contents[].Key'": Selects,
		"kubectl get cm x -o jsonpath={.data.a}":          Selects,
		"curl -s localhost | jq '.[0:35]'":                Bounded,
		"terraform plan":                                  Lists,
		"ps aux | grep node":                              Searches,
		"psql -c 'select 1'":                              Lists,
		"git diff | grep '^+'":                            Reads | Lists | Searches,
		`find . -name '*.md' -exec cat {} \;`:             Reads | Lists,
		"git ls-files | xargs cat":                        Reads | Lists,
		`echo "$(cat notes.md)"`:                          Reads,
		"docker exec -it web cat /etc/hosts":              Reads,
		`ssh -p 22 host 'cd /srv && cat app.conf'`:        Reads,
		"echo 'unclosed":                                  Reads,
		"cat > main.go <<EOF\nx\nEOF\ngo build":           0,
		"git commit -m \"$(cat <<EOF\nx\nEOF\n)\"":        0,
		"sed -i s/a/b/ main.go && make":                   0,
		"make 2>/dev/null | cat":                          0,
		"curl -s localhost/api | jq .":                    0,
		"curl -s localhost/api | jq .items":               Selects,
		"cat app.log.1":                                   ReadsLog,
		"tail -n 500 /var/log/syslog":                     ReadsLog | Bounded,
		"rg -n TODO":                                      Searches | Quotes | Numbers,
		"make | tail -50":                                 Bounded,
		"git log -n 40":                                   Bounded,
		"mise run test:ci":                                Tests,
		"go test -run=TestX ./...":                        Tests | NamesTests,
		"pytest a.py::test_b":                             Tests | NamesTests,
		"cargo test parser":                               Tests | NamesTests,
		"hookctl run -- make":                             Filtered,
		"make | hookctl filter":                           Filtered,
	} {
		if got := Parse(text).Intent; got != want {
			t.Errorf("%q: intent %09b, want %09b", text, got, want)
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
		if line := Parse(strings.Repeat(opener, 1<<20)); line.Intent != Reads || line.Name != "" {
			t.Errorf("%q: got %+v", opener, line)
		}
	}
	if line := Parse(strings.Repeat("(", 300) + "make" + strings.Repeat(" )", 300)); line.Intent != Reads {
		t.Errorf("deep brackets: got %+v", line)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"cd x && A=1 go test -run X | tail", `ssh h 'sh -c "cat hk-1.txt"'`, "find . -exec grep -e x {} + >f"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if line := Parse(text); line.Name != "" && (!isName(line.Name) || line.Names[len(line.Names)-1] != line.Name) {
			t.Errorf("got %+v", line)
		}
	})
}
