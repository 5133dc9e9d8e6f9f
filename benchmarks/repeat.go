package benchmarks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/solvers/agent"
	"github.com/gamesim/gamesim/stats/results"
)

// A commandLine is words of the command that repeats a result.
type commandLine []string

// command returns the line of a command, such as "bulls solve", as a shell takes it.
func command(name string, parts ...[]string) string {
	return "sim " + strings.TrimSpace(name+" "+words.Shell(slices.Concat(parts...)))
}

// add appends words if they are called for.
func (l *commandLine) add(when bool, words ...string) {
	if when {
		*l = append(*l, words...)
	}
}

// set appends a flag, unless its value is the default.
func (l *commandLine) set(flag, value, otherwise string) { l.add(value != otherwise, flag, value) }

// agents appends the flags that name the agents of a run with this sweep. The flag
// is repeated where a list would not fit a line, or an agent not come out of it whole.
func (l *commandLine) agents(flag string, texts []string, sweep Sweep) {
	const longest = 60
	for texts = sweep.collapse(agent.Label, texts); len(texts) > 0; {
		n := 1
		for ; n < len(texts); n++ {
			if list := strings.Join(texts[:n+1], ","); len(list) > longest || !slices.Equal(agent.Split(list), texts[:n+1]) {
				break
			}
		}
		*l, texts = append(*l, flag, strings.Join(texts[:n], ",")), texts[n:]
	}
}

// builtIn reports whether the command line knows all these agents.
func builtIn[S, A any](catalog agent.Catalog[S, A], texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return catalog.Check(text) != nil })
}

// runFlags returns the flags that choose the trials of a result.
func runFlags(r *results.Result) (flags commandLine) {
	flags.set("-n", whole(r.Planned), "0")
	if r.Seed != nil {
		flags = append(flags, "--seed", fmt.Sprint(*r.Seed))
	}
	if r.Shard != nil && r.Seed != nil {
		flags = append(flags, "--shard", fmt.Sprintf("%d/%d", r.Shard.Index, r.Shard.Count))
	}
	return flags
}

// alphaFlag returns the flag that sets a level, unless that is the default.
func alphaFlag(alpha, otherwise float64) (flags commandLine) {
	flags.set("--alpha", plain(alpha), plain(otherwise))
	return flags
}
