package e2e

import (
	"strings"
	"testing"

	"hookctl/internal/rig"
)

func TestRecallFindsWhatWasSaidToTheRealClientOnce(t *testing.T) {
	c := rig.NewClaude(t, append(fill(), rig.Bash("echo quince from a tool"))...)
	c.Hookctl("install", "--enable")
	c.Prompt("The quince ledger stays on cron. DBPASS=swordfish")

	found := c.Hookctl("recall", "quince")
	rig.Contains(t, found, " user ", "The quince ledger stays on cron. DBPASS=[redacted]")
	if strings.Count(found, "quince") != 1 {
		t.Errorf("expected one passage:\n%s", found)
	}
}
