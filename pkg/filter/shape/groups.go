package shape

import (
	"strings"

	"hookctl/pkg/filter/page"
)

// groupsOf sorts members by a key, in the order in which the keys first appear.
type groupsOf[K comparable, M any] struct {
	index map[K]int
	all   [][]M
}

func (g *groupsOf[K, M]) add(key K, member M) {
	i, known := g.index[key]
	if !known {
		if g.index == nil {
			g.index = make(map[K]int)
		}
		i, g.all = len(g.all), append(g.all, nil)
		g.index[key] = i
	}
	g.all[i] = append(g.all[i], member)
}

// neighbours calls visit for each run of lines that have the same key, other than "".
func neighbours(lines []*page.Line, key func(*page.Line) string, visit func(key string, run []*page.Line)) {
	start, current := 0, ""
	for i := 0; i <= len(lines); i++ {
		next := ""
		if i < len(lines) && lines[i].Visible() && lines[i].Heading() == "" {
			next = key(lines[i])
		}
		if next != current {
			if current != "" {
				visit(current, lines[start:i])
			}
			start, current = i, next
		}
	}
}

// mostInBraces keeps a grouped line short enough to be shown whole.
const mostInBraces = 50

// braced writes paths as a shell would: "src/{a.go, b.go}".
func braced(paths []string) string {
	folder := commonFolder(paths)
	rests := make([]string, len(paths))
	for i, path := range paths {
		rests[i] = path[len(folder):]
	}
	return folder + "{" + strings.Join(rests, ", ") + "}"
}

// folderOf is a path up to its last name, with the slash.
func folderOf(path string) string {
	return path[:strings.LastIndexByte(strings.TrimSuffix(path, "/"), '/')+1]
}

// commonFolder is the longest start, up to a slash, that the texts share.
func commonFolder(texts []string) string {
	folder := texts[0]
	for _, text := range texts {
		word, _, _ := strings.Cut(text[:max(0, len(text)-1)], " ")
		folder = folder[:commonLength(folder, word)]
	}
	return folder[:strings.LastIndexByte(folder, '/')+1]
}

// commonLength is the length of the longest start that two texts share.
func commonLength(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
