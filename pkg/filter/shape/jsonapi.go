package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/jsontree"
)

// dropBoilerplate removes what a hypermedia API adds to every object: links to
// itself, opaque ids, the profile of each user, empty counters and second copies.
func (t *trimmer) dropBoilerplate(object *jsontree.Node) {
	const largestRecord = 300 // A larger object is a map, and searching it for each key would be slow.
	isUser := object.Member(`"login"`) != nil && object.Member(`"node_id"`) != nil && object.Key != ""
	self := object.Member(`"url"`)
	hypermedia := object.Member(`"node_id"`) != nil && self != nil || object.Member(`"_links"`) != nil
	isBoilerplate := func(member jsontree.Node) bool {
		switch key := member.Key; {
		case key == `"managedFields"`: // Kubernetes
			return true
		case !hypermedia:
			return false
		case isUser && (strs.HasSuffix(key, `url"`, `type"`) || key == `"id"` || key == `"site_admin"`):
			return true
		case key == `"reactions"`:
			total := member.Member(`"total_count"`)
			return total != nil && total.Text == "0"
		case key == `"_links"`:
			return member.Member(`"next"`) == nil
		case key == `"url"` || strings.HasSuffix(key, `_url"`):
			return strs.Contains(member.Text, "://api.", "/api/v", "://avatars") && !strs.Contains(key, "next", "download")
		case strings.HasPrefix(key, `"original_`):
			current := object.Member(`"` + key[len(`"original_`):])
			return current != nil && current.Kind == jsontree.Scalar && current.Text == member.Text
		case key == `"updated_at"`:
			created := object.Member(`"created_at"`)
			return created != nil && created.Text == member.Text
		default:
			return key == `"node_id"` || key == `"gravatar_id"`
		}
	}
	if len(object.Children) <= largestRecord && slices.ContainsFunc(object.Children, isBoilerplate) {
		kept := slices.DeleteFunc(slices.Clone(object.Children), isBoilerplate)
		note := `"` + strs.Count(len(object.Children)-len(kept), "field") + ` omitted"`
		object.Children, t.dropped = slices.Concat(kept, []jsontree.Node{{Key: `"…"`, Text: note}}), true
	}
	if hunk := object.Member(`"diff_hunk"`); hunk != nil {
		t.narrowHunk(hunk)
	}
	if body := object.Member(`"body"`); body != nil && hypermedia {
		t.dropPictures(body)
	}
}

// dropPictures takes out the buttons and badges that bots put into comments.
func (t *trimmer) dropPictures(body *jsontree.Node) {
	pieces := strings.Split(unescapeHTML(body.Text), "<picture>")
	for i := 1; i < len(pieces); i++ {
		_, rest, closed := strings.Cut(pieces[i], "</picture>")
		if !closed {
			return
		}
		pieces[i] = "[1 picture omitted]" + rest
	}
	if len(pieces) > 1 {
		body.Text, t.dropped = strings.Join(pieces, ""), true
	}
}

// narrowHunk keeps the end of a review comment's hunk, which is the line that it is about.
func (t *trimmer) narrowHunk(hunk *jsontree.Node) {
	const keep = 4
	var breaks []int
	for i := 0; i+1 < len(hunk.Text); i++ {
		if hunk.Text[i] == '\\' {
			if i++; hunk.Text[i] == 'n' {
				breaks = append(breaks, i+1)
			}
		}
	}
	if omitted := len(breaks) - keep; omitted > 2 {
		hunk.Text = hunk.Text[:breaks[0]] + "[" + strs.Count(omitted, "line") + ` omitted]\n` + hunk.Text[breaks[omitted]:]
		t.dropped = true
	}
}
