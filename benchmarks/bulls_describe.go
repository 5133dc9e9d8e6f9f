package benchmarks

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gamesim/gamesim/engines/bulls"
	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
)

// facts describes the game at the head of a page.
func (b Bulls) facts() []page.Fact {
	r := b.Rules
	var facts []page.Fact
	if name := r.Name(); name != "" {
		facts = append(facts, page.Fact{Name: "Rules", Text: name})
	}
	secrets := fmt.Sprintf("%s (%s in all)", r.DescribeSecrets(), words.Count(r.NumSecrets()))
	guesses := "any code"
	switch r.Pool {
	case bulls.PoolDistinct:
		guesses = "any code without repeats"
	case bulls.PoolSecrets:
		guesses = "any of the secrets"
	case bulls.PoolConsistent:
		guesses = "any secret still possible"
	}
	guesses += fmt.Sprintf(" (pool %s), up to %s", r.Pool, words.Of(r.Tries(), "try", "tries"))
	if b.FirstGuess != "" {
		guesses += ", starting with " + b.FirstGuess
	}
	return append(facts, page.Fact{Name: "Secrets", Text: secrets}, page.Fact{Name: "Guesses", Text: guesses},
		page.Fact{Name: "Replies", Text: r.Replies.Describe()})
}

// rulesLine names the rules in a few words.
func rulesLine(r bulls.Rules) string {
	if name := r.Name(); name != "" {
		return name + " rules"
	}
	return fmt.Sprintf("%s, pool %s", r.DescribeSecrets(), r.Pool)
}

// command returns the line of a command with its operands, for these rules and
// solvers, or "" if one of them exists only in a Go program.
func (b Bulls) command(name string, operands []string, more ...[]string) string {
	if !builtIn(bullsCatalog(Options{}), b.Solvers) {
		return ""
	}
	flags := ruleFlags(b.Rules)
	flags.set("--first-guess", b.FirstGuess, "")
	flags.agents("--solver", b.Solvers, b.Sweep)
	return command(name, operands, flags, b.Sweep.flags(), slices.Concat(more...))
}

// ruleFlags returns the fewest flags that choose these rules.
func ruleFlags(r bulls.Rules) commandLine {
	from := func(base bulls.Rules, flags ...string) commandLine {
		line := commandLine(flags)
		line.add(r.Repeats != base.Repeats, "--repeats="+strconv.FormatBool(r.Repeats))
		line.add(r.LeadingZero != base.LeadingZero, "--leading-zero="+strconv.FormatBool(r.LeadingZero))
		line.set("--pool", string(r.Pool), string(base.Pool))
		line.set("--max-tries", whole(r.MaxTries), whole(base.MaxTries))
		line.set("--replies", string(r.Replies), string(base.Replies))
		return line
	}
	best := from(bulls.Plain(r.Length, r.Symbols), "--length", whole(r.Length), "--symbols", whole(r.Symbols))
	for _, base := range []bulls.Rules{bulls.Mastermind(), bulls.Classic(), bulls.CowsAndBulls(), bulls.Number()} {
		if base.Length != r.Length || base.Symbols != r.Symbols || base.Repeats != r.Repeats {
			continue
		}
		flags := from(base, "--rules", base.Name())
		if base == bulls.Number() {
			flags = flags[2:]
		}
		if len(flags) < len(best) {
			best = flags
		}
	}
	return best
}
