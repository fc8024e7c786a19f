// Package route decides where a request goes and how its body changes.
//
// Every switch of model costs a cold cache, and every change to an earlier
// message does too. So decisions are pinned to their thread, and the same
// messages always get the same edits.
package route

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"hookctl/pkg/config"
	"hookctl/pkg/proxy/terse"
	"hookctl/pkg/proxy/wire"
)

// Default is the name of the route of whatever has none in the config.
const Default = "default"

// Caller is what the client's headers say about a request.
type Caller struct {
	Session, Agent string
	// Class and AgentType are known only when the client sends hint headers.
	Class, AgentType string
}

// Router applies one config. It is safe for parallel use.
type Router struct {
	routes    map[string]config.Route // the default back end is ""
	terse     bool
	pins      pins
	shortener terse.Cache
}

// New keeps its pins in a state folder.
func New(settings config.Proxy, stateDir string) *Router {
	routes := settings.Route.ByName()
	for name, route := range routes {
		if route.Backend == config.DefaultBackend {
			route.Backend = ""
			routes[name] = route
		}
	}
	return &Router{
		routes: routes,
		terse:  settings.Terse,
		pins:   pins{dir: filepath.Join(stateDir, "proxy-pins"), unsaved: map[string]pin{}},
	}
}

// Concerns reports whether the caller's requests may need a change at all.
// Pins outlive the config that made them.
func (r *Router) Concerns(caller Caller) bool {
	if r.terse || len(r.routes) > 0 {
		return true
	}
	_, pinned := r.pins.get(digest(caller.Session, ""))
	return pinned
}

// Decide changes nothing until the decision is passed to Settle.
func (r *Router) Decide(caller Caller, request *wire.Request) *Decision {
	d := &Decision{request: request, shortener: &r.shortener, key: digest(caller.Session, caller.Agent)}
	pinned, known := r.pins.get(d.key)
	talk := read(request, pinned.Plan)
	opening := digest(talk.opening)
	if caller.Session == "" { // Another client's conversations are told apart by how they open.
		d.key = digest("no session", opening)
		pinned, known = r.pins.get(d.key)
	}
	d.prompts, d.pinned, d.next = talk.prompts, pinned, pinned
	if !known {
		d.next.Terse = r.startsTerse(caller, talk)
	}
	side := isSide(caller, request)
	onOwnMessages := caller.Class == "compaction" || talk.opening != "" && opening == pinned.Opening
	switch {
	case side && known && onOwnMessages:
		d.key, d.Why = "", "a side request on the thread's own messages shares its route"
	case side:
		d.key, d.next, d.Why = "", pin{Terse: talk.replied && d.next.Terse}, "a side request is not routed"
	case caller.isSubagent() && known:
		d.Why = "a subagent keeps its first route"
	case caller.isSubagent():
		d.next.Route = r.firstConfigured("subagent."+caller.AgentType, "subagent.*")
		d.Why = "a subagent goes by its type"
	case known && !talk.userSpoke:
		d.Why = "the main thread keeps its route until the next prompt"
	default:
		d.next.Checked = false
		r.chooseMain(d, talk, known)
	}
	if d.next.Route != pinned.Route {
		d.next.Down = false
	}
	d.next.Checked = d.next.Checked || request.Checked
	d.First = d.next.Route != pinned.Route || pinned.Checked
	d.next.Version, d.next.Plan, d.next.Opening = pinVersion, talk.plan, opening
	d.next.Day = time.Now().Unix() / (24 * 60 * 60)
	r.aim(d)
	return d
}

// aim turns the name of the thread's route into the request's target.
func (r *Router) aim(d *Decision) {
	d.Route = r.firstConfigured(d.next.Route)
	d.Target = r.routes[d.Route]
	switch {
	case d.next.Down:
		d.FallBack()
	case d.next.Checked && d.Target.Backend != "":
		d.Why = "only the default back end can check actions for auto mode, so route " + d.Route + " is not used"
		d.Route, d.Target = Default, config.Route{}
	}
}

// startsTerse decides for a thread with no pin. Prompts cannot become terse halfway, since that would change earlier
// messages, but a fork goes on as its parent did.
func (r *Router) startsTerse(caller Caller, talk conversation) bool {
	if talk.replied {
		parent, _ := r.pins.get(digest(talk.opening))
		return parent.Terse
	}
	return r.terse && !caller.isSubagent()
}

func (c Caller) isSubagent() bool { return c.Agent != "" || c.Class == "subagent" }

// isSide spots titles, summaries, token counts and the like.
func isSide(caller Caller, request *wire.Request) bool {
	switch caller.Class {
	case "main", "subagent", "workflow":
		return false
	case "":
		return caller.Session != "" && !request.HasTools
	}
	return true
}

func (r *Router) chooseMain(d *Decision, talk conversation, known bool) {
	prompts, tier := talk.prompts, Simple
	switch {
	case known: // The pinned tier stands for the earlier prompts.
		prompts = prompts[max(0, len(prompts)-1):]
	case len(prompts) == 0 || talk.summarised: // What the work is, we cannot see.
		tier = Unjudged
	}
	for i, prompt := range prompts {
		rating := score(prompt.text, talk.toolCalls)
		if rating.Total() >= d.Score.Total() {
			d.Score = rating
		}
		tier = higher(tier, judge(prompt.text, rating.Total(), known || i > 0))
	}
	d.next.Tier = higher(d.next.Tier, tier)
	d.next.Route, d.Why = r.routeOf(d.next.Tier), "the main thread's tier is "+d.next.Tier.String()
	if d.next.Tier == Unjudged {
		d.Why = "nothing shows how hard the main thread's work is"
	} else if d.next.Tier != tier {
		d.Why += ", and never falls"
	}
	if _, routed := r.routes["plan"]; routed && talk.plan {
		d.next.Route, d.Why = "plan", "plan mode is active"
	}
}

// routeOf leaves unjudged work on the default, unless the config sends work of every tier to one other back end.
func (r *Router) routeOf(tier Tier) string {
	elsewhere := r.routes[Complex.String()].Backend
	takesAll := r.routes[Simple.String()].Backend == elsewhere && r.routes[Medium.String()].Backend == elsewhere
	if tier == Unjudged && elsewhere != "" && takesAll {
		tier = Complex
	}
	return r.firstConfigured(tier.String())
}

// Elsewhere lists the routes that lead to a back end other than the default.
func (r *Router) Elsewhere() (names []string) {
	for name, route := range r.routes {
		if route.Backend != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (r *Router) firstConfigured(names ...string) string {
	for _, name := range names {
		if _, ok := r.routes[name]; ok {
			return name
		}
	}
	return Default
}

// Settle pins a decision that a back end has answered.
func (r *Router) Settle(d *Decision) error {
	if d.key == "" || d.next == d.pinned {
		return nil
	}
	err := r.pins.put(d.key, d.next)
	if d.next.Terse {
		err = errors.Join(err, r.pins.put(d.next.Opening, pin{Version: pinVersion, Terse: true}))
	}
	return err
}
