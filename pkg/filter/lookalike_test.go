package filter

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTextThatOnlyLooksLikeAToolsArrivesWhole(t *testing.T) {
	for name, output := range map[string]string{
		"a log that names its source": numbered(`app/billing/apply.py:%[1]d: balance is "%[1]d" now`, 1, 30),
		"a chart":                     numbered(" region-%-14d |   12 ++++", 1, 30),
		"downloads":                   numbered("Downloading part%d.tar.gz (12 kB)", 1, 30),
		"a set-up script":             numbered("Setting up tenant-%d (europe) ...", 1, 30),
		"an audit":                    numbered("  Passed gate number %d [3 ms]", 1, 30),
		"grades":                      numbered("pupil-%d > final exam PASSED", 1, 30),
		"a health check":              numbered("test web-%d.example.com ... ok", 1, 30),
		"rows that end in CR":         strings.ReplaceAll(numbered("disk %[1]d at %[1]d%% full", 1, 60), "\n", "\r"),
		"an API that links to GitHub": numbered(`{"node_id":"w%d","hook_url":"https://api.github.com/x"}`, 1, 30),
	} {
		if result := Apply(input("./report", 0, output)); result.Changed {
			t.Errorf("%s became:\n%s", name, result.Text)
		}
	}
}

func TestAnotherProgramsTextBesideARunStays(t *testing.T) {
	goRun := numbered("=== RUN   Test%[1]d\n--- PASS: Test%[1]d (0.00s)", 1, 40)
	records := numbered("name: n%d\n  region: europe-west-four-primary\n  retention: ninety days, then archive\n"+
		"  owner: the platform infrastructure team", 1, 12)
	ticks := numbered("  ✓ deployed service %d to production", 1, 12)
	for name, c := range map[string]struct{ before, text, after string }{
		"after a TAP plan": {numbered("ok %d - adds", 1, 60) + "1..60\n", numbered("ok %d rows read", 100, 120), ""},
		"before Mocha":     {"", ticks, "\n  cart\n" + numbered("    ✔ adds item %d", 1, 60) + "  60 passing (4ms)\n"},
		"a program's tags": {goRun, numbered("[billing-worker] refund of order-%d", 1, 30), ""},
		"totals":           {"1..60\n" + numbered("ok %d - adds", 1, 60), "ok 10 of 13, 3 failed\n", ""},
		"a value in RSpec": {goRun + "Failures:\n", goRun, "3 examples, 1 failure\n"},
		"between two runs": {goRun, records, goRun},
		"printed under Vitest": {
			" RUN  v2.1.9 /shop\nstdout | a.test.ts > sends\n", ticks,
			"\n" + numbered(" ✓ m%d.test.js (3 tests) 2ms", 1, 30) + " Test Files  30 passed (30)\n",
		},
		"after lint-staged": {
			numbered("[STARTED] step %[1]d\n[COMPLETED] step %[1]d", 1, 60) +
				"[COMPLETED] Cleaning up temporary files...\n",
			numbered("[COMPLETED] refund of order-%d", 1, 20), "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			mustHave(t, shown(input("./check && ./deploy", 0, c.before+c.text+c.after)), c.text, footer)
		})
	}
}

func TestWhatWasAskedForStaysHoweverItIsAsked(t *testing.T) {
	diff := func(name string) string {
		return "diff --git a/" + name + " b/" + name + "\n@@ -0,0 +1,40 @@\n" + numbered("+entry %d", 1, 40)
	}
	for output, commands := range map[string][]string{
		numbered("a.py::test_%d PASSED [ 50%%]", 1, 40): {
			"yarn jest a.test.js", "pnpm --filter web run test a.test.js", "python tests/test_a.py -v",
			"python -m unittest -v tests.cart.CartTest", "mvn -q -B -pl core test -Dtest=Cart", "pytest -vk cart",
			"./gradlew :app:testDebug --tests Cart", "docker compose run --rm web pytest -v test_a.py",
			"./cart_test --gtest_filter=Cart.*", "pytest -v -kshopping", "coverage run -m pytest -v test_a.py",
			"jira issue view A-1",
		},
		numbered("2026-01-02 03:04:%d charged a customer", 10, 40): {
			"journalctl -n30", "heroku logs -n 30", "pm2 logs --lines 30", "clickhouse-client -q x",
			`python q.py "SELECT at FROM events"`, "tail -30 job.output",
		},
		diff("a.rs") + diff("Cargo.lock"): {"jj diff a.rs Cargo.lock", "git stash show -p -- a.rs Cargo.lock"},
		diff("a.rs") + diff("mutex.lock"): {"git diff"},
	} {
		for _, command := range commands {
			if result := Apply(input(command, 0, output)); result.Changed {
				t.Errorf("%s gave:\n%s", command, result.Text)
			}
		}
	}
}

func TestTheEndOfAJobsOutputLosesItsColourAndThatOfASourceFileDoesNot(t *testing.T) {
	output := numbered("\x1b[32mLOG\x1b[39m mapped route-%d", 1, 30)
	mustHave(t, shown(input("tail -30 job.output", 0, output)), numbered("LOG mapped route-%d", 1, 30))
	mustHave(t, shown(input("tail -30 colours.golden", 0, output)), output)
}

func TestALineThatBreaksAHabitIsShownAtAnySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := strings.Fields("amber birch cedar delta ember fjord grove heath inlet jetty knoll lagoon marsh nook")
	word := func() string { return vocabulary[random.IntN(len(vocabulary))] }
	for odd, usual := range map[string]func(i int) string{
		"Disk quota exceeded": func(int) string {
			return strings.Join([]string{word(), word(), word(), word(), word(), word(), word()}, " ")
		},
		"Brak miejsca na dysku": func(i int) string { return "uploaded " + letters(i*7919) + " to bucket " + word() },
		"shard 7 imported in 3 ms, replicas 1": func(i int) string {
			return fmt.Sprintf("shard %d imported in %d ms, replicas 3", i, random.IntN(900))
		},
		"  {\n    \"id\": 77,\n    \"ok\": false": func(i int) string {
			return fmt.Sprintf("  {\n    \"id\": %d,\n    \"ok\": true", 1000+7*i)
		},
	} {
		for _, size := range []int{1_500, 40_000} {
			lines := make([]string, size)
			for i := range lines {
				lines[i] = usual(i)
			}
			lines[size/2] = odd
			mustHave(t, fitted(t, "./deploy", 0, strings.Join(lines, "\n")), odd)
		}
	}
}

func TestALineBreaksAHabitThatFormsOnlyAfterIt(t *testing.T) {
	lines := newJob(input("./copy", 0, "file-0 at 12.5\n"+numbered("file-%d at 99.5", 1, 200))).split().Visible()
	if found := newOutline(lines).surprises(make([]bool, len(lines))); len(found) == 0 || found[0] != oneLine(0) {
		t.Errorf("got %v", found)
	}
}

func TestABarIsRedrawnWhateverItsNumbers(t *testing.T) {
	bars := strings.ReplaceAll(numbered("%[1]d%%|███| loss %[1]d", 1, 90), "\n", "\r")
	mustHave(t, shown(input("./train", 0, bars)), "90%|███| loss 90 [89 redraws omitted]")
}

func TestTheOddRecordOfAHugeLineOfJSONIsShown(t *testing.T) {
	items := strings.ReplaceAll(numbered(`{"id":%d,"state":"done"},`, 1, 50_000), "\n", "")
	odd := `{"id":0,"state":"stalled"}`
	mustHave(t, fitted(t, "curl localhost", 0, "["+items+odd+","+items+"{}]"), odd)
}

func TestEveryRowWithARareVerdictIsShown(t *testing.T) {
	for usual, rare := range map[string]string{"file-%d keep": "file-%d delete", "保留租户%d的发票": "删除租户%d的发票"} {
		rows := numbered(rare, 9000, 9020)
		text := fitted(t, "./purge", 0, numbered(usual, 1, 2000)+rows+numbered(usual, 3000, 5000))
		mustHave(t, text, rows, numbered(usual, 1, 30))
	}
}

func TestAPatchStaysExactAndADiffAmongOtherTextLosesItsRepeatedNames(t *testing.T) {
	patch := numbered("diff --git a/f%[1]d b/f%[1]d\nindex 1..2\n--- a/f%[1]d\n+++ b/f%[1]d\n@@ -1 +1 @@\n-a\n+b", 1, 9)
	mustHave(t, shown(input("git diff", 0, patch)), patch)
	mustLack(t, shown(input("git status; git diff", 0, "On branch main\n"+patch)), "+++ ")
}

func TestPytestsSelfGoesOnlyIfItIsAMereAddress(t *testing.T) {
	reports := numbered("self = <test_cart.TestCart object at 0x7f955a891c%02d>\nE   assert %[1]d == 0", 1, 20)
	text := shown(input("pytest", 1, "===== FAILURES =====\n"+reports+"self = Cart(items=3)\n"))
	mustHave(t, text, "assert 7 == 0", "self = Cart(items=3)")
	mustLack(t, text, "c07>")
}

func TestAFieldIsShownUnderTheNameOfItsRecord(t *testing.T) {
	record := func(name, state string) string {
		return name + ":\nstate: " + state + "\n" + numbered("web step-%d needs another look", 1, 500)
	}
	output := record("db", "OPEN") + record("web", "CLOSED") + record("api", "OPEN")
	mustHave(t, fitted(t, "./tracker", 0, output), "web:\nstate: CLOSED")
}

func TestEachSectionOfALargeOutputIsNamed(t *testing.T) {
	var output strings.Builder
	for host := 1; host <= 24; host++ {
		fmt.Fprintf(&output, "[host-%d]\n", host)
		for i := range 150 {
			fmt.Fprintf(&output, "package %s %d\n", letters(i*host), i)
		}
	}
	mustHave(t, fitted(t, "./inventory", 0, output.String()), strings.Fields(numbered("[host-%d]", 1, 24))...)
}

func TestRealErrorsComeFirstAndWhole(t *testing.T) {
	var chatter strings.Builder
	for i := range 300 {
		fmt.Fprintf(&chatter, "warning - %s is undefined\ninfo - the %[1]s lookup failed softly\n", letters(i))
	}
	labelled := "error - lib/cart.dart - the rate is no number\n"
	mustHave(t, fitted(t, "dart analyze", 1, chatter.String()+labelled+chatter.String()), labelled)

	errors := numbered("a.c:%[1]d:3: error: too few arguments\n   %[1]d |   call_%[1]d(1);\n      |    ^", 1, 8)
	mustHave(t, fitted(t, "make", 2, chatter.String()+errors+chatter.String()), errors)
}

func TestAnEllipsisIsDefinedAndNeverStandsAlone(t *testing.T) {
	output := numbered("storefront-web-1  | request-%d served\nstorefront-web-1  | ", 1, 30)
	text := shown(input("docker compose logs", 0, output))
	mustHave(t, text, "[… = storefront-web-1  | ]\n…request-1 served\n")
	mustLack(t, text, "\n…\n")
}
