package config

import "strings"

// ToolSpelling is an MCP server's name as it appears in the names of its tools.
func ToolSpelling(server string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(plain, r) {
			return r
		}
		return '_'
	}, server)
}

// ofServer finds a server's table under either spelling of its name, since a
// transcript knows only that of its tools, and so may a user.
func ofServer[Table any](tables map[string]Table, name string) Table {
	for key := range tables {
		if _, exact := tables[name]; !exact && ToolSpelling(key) == ToolSpelling(name) {
			name = key
		}
	}
	return tables[name]
}
