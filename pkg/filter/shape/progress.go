package shape

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// progress omits the lines with which installers, compilers and downloads report
// each step, except the last of each run.
func progress(lines []*page.Line, c *Context) {
	var steps []*page.Line
	for _, line := range lines {
		if line.Level == page.Plain && isProgress(line.Text) && wentWell(line.Text) {
			steps = append(steps, line)
		}
	}
	if len(steps) >= c.scaled(6) {
		omitAll(steps[c.scaled(1):len(steps)-1], "progress")
	}
}

// wentWell is false for a step whose result, after its dots, is not a usual word for success.
func wentWell(step string) bool {
	_, result, _ := strings.Cut(step, "... ")
	result = strings.ToLower(strings.TrimPrefix(result, "(cached) "))
	return result == "" || strs.HasPrefix(result, "done", "yes", "ok", "success", "found") || strings.HasPrefix(step, "(Reading database")
}

func isProgress(text string) bool {
	text = page.Untagged(text)
	text = text[page.Indent(text):]
	verb, rest, hasWords := strings.Cut(text, " ")
	if !hasWords {
		return false
	}
	if strs.HasPrefix(text,
		"Downloading ", "Downloaded ", "Download ", "go: downloading ", "go: finding ", "Fetching ", "Progress (", "Progress: resolved ",
		"Get:", "Hit:", "Selecting previously unselected ", "Preparing to unpack ", "Unpacking ", "Setting up ", "Processing triggers ",
		"(Reading database ", "Collecting ", "Using cached ", "Requirement already satisfied: ", "Building wheel for ", "Created wheel for ",
		"Stored in directory: ", "npm http ", "remote: Enumerating ", "remote: Counting ", "remote: Compressing ", "Receiving objects: ",
		"Resolving deltas: ", "-- Detecting ", "-- Check for ", "-- Looking for ", "-- Performing Test ", "-- Installing: ", "-- Up-to-date: ",
		"inflating: ", "━━") {
		return true
	}
	switch verb {
	case "Compiling", "Checking", "Installing", "Fresh", "Adding", "Using": // a name and a version
		_, version, _ := strings.Cut(rest, " ")
		return page.StartsWithDigit(strings.TrimPrefix(version, "v")) && strings.Contains(version, ".")
	case "checking": // autoconf
		return strings.Contains(rest, "... ")
	case "gcc", "g++", "cc", "c++", "clang", "clang++", "libtool:":
		return strings.Contains(" "+rest, " -c ")
	case "CC", "CXX":
		return strings.HasSuffix(rest, "o")
	case ">": // Gradle. A test task that did nothing is a result.
		return strings.HasPrefix(rest, "Task :") && !strings.Contains(rest, ":test ") && (!strings.Contains(rest[len("Task :"):], " ") || strs.Contains(rest, "UP-TO-DATE", "NO-SOURCE", "FROM-CACHE"))
	}
	return isBuildStep(text) || isLayerStep(verb, rest)
}

// isBuildStep matches "[ 12%] Building ..." and "[3/120] Compiling ...".
func isBuildStep(text string) bool {
	counter, step, _ := strings.Cut(text, "] ")
	return strings.HasPrefix(counter, "[") && strings.Trim(counter, "[ 0123456789/%") == "" &&
		strs.HasPrefix(step, "Building ", "Compiling ", "Linking ", "Built target ", "Generating ")
}

// isLayerStep matches Docker's reports on layers and on the steps of a build.
func isLayerStep(id, rest string) bool {
	if strings.HasPrefix(id, "#") && page.StartsWithDigit(id[1:]) {
		return strs.HasPrefix(rest, "sha256:", "extracting ", "transferring ", "resolve ", "DONE ", "CACHED")
	}
	return len(id) == 13 && id[12] == ':' &&
		strs.HasPrefix(rest, "Pull", "Waiting", "Download", "Verifying", "Extracting", "Already exists", "Preparing", "Pushed", "Layer already")
}
