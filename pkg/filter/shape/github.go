package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/jsontree"
)

// trimGitHub removes what GitHub's API adds to each of its objects, anywhere in
// a document, and leaves a count in its place. It reports whether anything went.
func trimGitHub(node *jsontree.Node) (dropped bool) {
	if isGitHubObject(node) {
		dropBoilerplate(node)
		narrowHunk(node.Member(`"diff_hunk"`))
		dropPictures(node.Member(`"body"`))
		dropped = true
	}
	for i := range node.Children {
		dropped = trimGitHub(&node.Children[i]) || dropped
	}
	return dropped
}

func isGitHubObject(node *jsontree.Node) bool {
	const largestRecord = 300 // A larger object is a map, and searching it for each key would be slow.
	if node.Kind != jsontree.Object || len(node.Children) > largestRecord {
		return false
	}
	linksToGitHub := func(member jsontree.Node) bool {
		if member.Key == `"user"` {
			return isGitHubObject(&member)
		}
		isOwnAddress := member.Key == `"url"` || member.Key == `"avatar_url"`
		return isOwnAddress && isGitHubLink(member.Text)
	}
	return node.Member(`"node_id"`) != nil && slices.ContainsFunc(node.Children, linksToGitHub)
}

func isGitHubLink(value string) bool {
	return strs.HasPrefix(value, `"https://api.github.com/`, `"https://avatars.githubusercontent.com/`)
}

// dropBoilerplate removes links into the API, opaque ids, the profile of a user
// who is only mentioned, empty counters and second copies.
func dropBoilerplate(object *jsontree.Node) {
	isMention := object.Key != "" && object.Member(`"login"`) != nil
	copies := func(member jsontree.Node, key string) bool {
		other := object.Member(key)
		return other != nil && other.Kind == jsontree.Scalar && other.Text == member.Text
	}
	kept := slices.DeleteFunc(slices.Clone(object.Children), func(member jsontree.Node) bool {
		switch key := member.Key; key {
		case `"node_id"`, `"gravatar_id"`, `"_links"`:
			return true
		case `"id"`, `"type"`, `"user_view_type"`, `"site_admin"`, `"html_url"`:
			return isMention
		case `"reactions"`:
			total := member.Member(`"total_count"`)
			return total != nil && total.Text == "0"
		case `"updated_at"`:
			return copies(member, `"created_at"`)
		default:
			if current, ok := strings.CutPrefix(key, `"original_`); ok {
				return copies(member, `"`+current)
			}
			isDownload := strs.Contains(key, "download", "tarball", "zipball")
			return strings.HasSuffix(key, `url"`) && isGitHubLink(member.Text) && !isDownload
		}
	})
	note := `"` + strs.Count(len(object.Children)-len(kept), "field") + ` omitted"`
	object.Children = slices.Concat(kept, []jsontree.Node{{Key: `"…"`, Text: note}})
}

// dropPictures takes out the buttons and badges that bots put into comments.
func dropPictures(body *jsontree.Node) {
	if body == nil {
		return
	}
	opener, closer := "<picture>", "</picture>"
	if !strings.Contains(body.Text, opener) {
		opener, closer = `\u003cpicture\u003e`, `\u003c/picture\u003e`
	}
	pieces := strings.Split(body.Text, opener)
	for i := 1; i < len(pieces); i++ {
		_, rest, closed := strings.Cut(pieces[i], closer)
		if !closed {
			return
		}
		pieces[i] = "[1 picture omitted]" + rest
	}
	body.Text = strings.Join(pieces, "")
}

// narrowHunk keeps the end of a review comment's hunk, which is the line that it is about.
func narrowHunk(hunk *jsontree.Node) {
	const keep = 4
	if hunk == nil {
		return
	}
	var breaks []int
	for i := 0; i+1 < len(hunk.Text); i++ {
		if hunk.Text[i] == '\\' {
			if i++; hunk.Text[i] == 'n' {
				breaks = append(breaks, i+1)
			}
		}
	}
	if omitted := len(breaks) - keep; omitted > 2 {
		marker := "[" + strs.Count(omitted, "line") + ` omitted]\n`
		hunk.Text = hunk.Text[:breaks[0]] + marker + hunk.Text[breaks[omitted]:]
	}
}
