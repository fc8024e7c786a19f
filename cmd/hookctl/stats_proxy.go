package main

import (
	"fmt"
	"io"

	"hookctl/internal/strs"
	"hookctl/pkg/proxy/usage"
)

func printProxyUsage(w io.Writer, totals []usage.Total) {
	if len(totals) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s, as the back ends reported them\n\n", bold.on("Tokens through the proxy"))
	fmt.Fprint(w, "Route\tback end\tmodel\trequests\tinput\toutput\tcache read\tcache write\n")
	for _, t := range totals {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n", t.Route, t.Backend, t.Model,
			strs.Thousands(t.Requests), strs.Thousands(t.Input), strs.Thousands(t.Output),
			strs.Thousands(t.CacheRead), strs.Thousands(t.CacheWrite))
	}
}
