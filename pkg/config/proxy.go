package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// ProxySample shows the [proxy] tables, commented out.
const ProxySample = `## hookctl proxy: a back end and a model for each kind of request.
# [proxy]
# terse = false
# [proxy.backend.local]
# url = "http://127.0.0.1:11434"
# [proxy.route.plan]
# model = "claude-opus-5-5"
# [proxy.route.subagent.Explore]
# backend = "local"
# model = "qwen3-coder"
`

// DefaultBackend names the upstream that gets whatever has no route.
const DefaultBackend = "default"

// Proxy is the [proxy] table.
type Proxy struct {
	Terse   bool               `toml:"terse"`
	Backend map[string]Backend `toml:"backend"`
	Route   Routes             `toml:"route"`
}

// Backend is a server that speaks the Messages API.
type Backend struct {
	URL    string `toml:"url"`
	KeyEnv string `toml:"key_env"`
}

// Routes are the tables under [proxy.route].
type Routes struct {
	Plan     *Route           `toml:"plan"`
	Simple   *Route           `toml:"simple"`
	Medium   *Route           `toml:"medium"`
	Complex  *Route           `toml:"complex"`
	Subagent map[string]Route `toml:"subagent"`
}

// Route is where a kind of request goes. An empty field changes nothing.
type Route struct {
	Backend   string `toml:"backend"`
	Model     string `toml:"model"`
	MaxTokens uint32 `toml:"max_tokens"`
}

// ByName lists the routes under their table names: "plan", "subagent.Explore".
func (r Routes) ByName() map[string]Route {
	all := map[string]Route{}
	tiers := map[string]*Route{"plan": r.Plan, "simple": r.Simple, "medium": r.Medium, "complex": r.Complex}
	for name, route := range tiers {
		if route != nil {
			all[name] = *route
		}
	}
	for agentType, route := range r.Subagent {
		all["subagent."+agentType] = route
	}
	return all
}

// LoadProxy reads the [proxy] tables and checks that they fit together. Load
// does not, so that such a mistake cannot switch the hooks off.
func (p Paths) LoadProxy() (Proxy, error) {
	config, err := p.Load()
	if err != nil {
		return Proxy{}, err
	}
	clue, err := config.Proxy.check()
	if err == nil {
		return config.Proxy, nil
	}
	text, _ := read(p.File())
	for i, line := range strings.Split(text, "\n") {
		if strings.Contains(line, clue) && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			return Proxy{}, fmt.Errorf("%s:%d: %w", p.File(), i+1, err)
		}
	}
	return Proxy{}, fmt.Errorf("%s: %w", p.File(), err)
}

// check returns the first mistake, and text that its line holds.
func (p Proxy) check() (clue string, err error) {
	for _, name := range slices.Sorted(maps.Keys(p.Backend)) {
		backend := p.Backend[name]
		switch badURL := CheckBaseURL(backend.URL); {
		case name == DefaultBackend:
			return "backend." + name, errors.New(`the back end "default" is set with --upstream: use another name`)
		case !isName(strings.ReplaceAll(name, "-", "_")):
			return name, fmt.Errorf("back end %q: a name is made of letters, digits, - and _", name)
		case backend.URL == "":
			return "backend." + name, fmt.Errorf("back end %q has no url", name)
		case badURL != nil:
			return backend.URL, fmt.Errorf("back end %q: %w", name, badURL)
		case backend.KeyEnv != "" && !isName(backend.KeyEnv):
			const problem = "key_env is the name of an environment variable, not the key"
			return backend.KeyEnv, fmt.Errorf("back end %q: %s", name, problem)
		}
	}
	routes := p.Route.ByName()
	for _, name := range slices.Sorted(maps.Keys(routes)) {
		backend := routes[name].Backend
		if _, known := p.Backend[backend]; !known && backend != "" && backend != DefaultBackend {
			return `"` + backend + `"`, fmt.Errorf("route %s: there is no [proxy.backend.%s]", name, backend)
		}
	}
	return "", nil
}

// CheckBaseURL refuses what cannot stand before "/v1/messages". It does not
// repeat the URL, which may hold a secret.
func CheckBaseURL(url string) error {
	scheme, rest, _ := strings.Cut(url, "://")
	host, _, _ := strings.Cut(rest, "/")
	switch {
	case scheme != "http" && scheme != "https" || host == "":
		return errors.New("the URL must start with http:// or https:// and a host")
	case strings.Contains(host, "@") || strings.ContainsAny(rest, "?# "):
		return errors.New("the URL must hold no password, query or space")
	case strings.HasSuffix(strings.TrimRight(rest, "/"), "/v1"):
		return errors.New("the URL must end before /v1, which the client adds")
	}
	return nil
}

func isName(text string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	return text != "" && strings.Trim(text, allowed) == ""
}
