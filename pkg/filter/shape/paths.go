package shape

import (
	"slices"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// paths writes the files of one folder on one line, in the output of a command that lists or searches.
func paths(lines []*page.Line, c *Context) {
	const leastSaving = 24 // bytes
	if !c.Intent.Has(intent.Lists | intent.Searches) {
		return
	}
	folder := func(line *page.Line) string {
		if !isPath(line.Text()) || line.Note() != "" || line.Reported() {
			return ""
		}
		return folderOf(line.Text())
	}
	neighbours(lines, folder, func(folder string, run []*page.Line) {
		for group := range slices.Chunk(run, mostInBraces) {
			if (len(group)-1)*len(folder) >= leastSaving {
				group[0].Reformat(braced(texts(group)))
				group[0].Absorb(group[1:]...)
			}
		}
	})
}
