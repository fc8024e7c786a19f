package protocol

import (
	"fmt"
	"testing"

	json "github.com/goccy/go-json"
)

func TestThePartsOfAContextAddUpToItsTotal(t *testing.T) {
	const categories = `"categories":[{"id":"system_tools","name":"Tools","tokens":500,"kind":"used"},` +
		`{"id":"messages","name":"Messages","tokens":1000,"kind":"used"},{"name":"Free","tokens":9000,"kind":"free"}]`
	const bash = `"toolCallsByType":[{"name":"Bash","callTokens":200,"resultTokens":600}]`
	for messages, want := range map[string]string{
		``:                                 "[{Messages 1000} {Tools 500}]",
		bash + `,"userMessageTokens":100`:  "[{Bash calls and results 800} {Tools 500} {Everything else 200}]",
		bash + `,"userMessageTokens":1200`: "[{Your messages 600} {Tools 500} {Everything else 400}]",
	} {
		var filling Filling
		event := `{"breakdown":{` + categories + `,"messageBreakdown":{` + messages + `}}}`
		if err := json.Unmarshal([]byte(event), &filling); err != nil {
			t.Fatal(err)
		}
		if parts, total := filling.Parts(2); fmt.Sprint(parts) != want || total != 1500 {
			t.Errorf("%s: got %v of %d", messages, parts, total)
		}
	}
}
