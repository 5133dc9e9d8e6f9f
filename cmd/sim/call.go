package main

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/solvers/agent"
)

// A call is one run of a command. Its methods read flags, and keep the first
// fault in err so that a command need check only once.
type call struct {
	console
	cli *cli.Context
	err error
}

func (c *call) fail(err error) {
	if c.err == nil && err != nil {
		c.err = usageError{err}
	}
}

func (c *call) has(name string) bool { return c.cli.IsSet(name) }

func (c *call) operands() []string { return c.cli.Args().Slice() }

// text returns a flag's value, or otherwise if it is absent.
func (c *call) text(name, otherwise string) string {
	if !c.has(name) {
		return otherwise
	}
	return c.cli.String(name)
}

func (c *call) boolean(name string, otherwise bool) bool {
	if !c.has(name) {
		return otherwise
	}
	return c.cli.Bool(name)
}

// whole returns a flag's value as a whole number from low to high.
func (c *call) whole(name string, low, high, otherwise int64) int64 {
	if !c.has(name) {
		return otherwise
	}
	text := c.cli.String(name)
	n, ok := parseWhole(text)
	switch {
	case !ok:
		c.fail(fmt.Errorf("%s takes a whole number, such as 25, 10_000 or 1e4, not %q", dashed(name), text))
	case !n.IsInt64() || n.Int64() < low || n.Int64() > high:
		c.fail(fmt.Errorf("%s %s is out of range: choose %d to %s", dashed(name), text, low, limitText(high)))
	default:
		return n.Int64()
	}
	return otherwise
}

func limitText(n int64) string {
	text := strconv.FormatInt(n, 10)
	if zeros := len(text) - 1; zeros > 6 && strings.TrimRight(text, "0") == "1" {
		return fmt.Sprintf("1e%d", zeros)
	}
	return text
}

// parseWhole reads a whole number in decimal, exactly. It may have underscores
// between its digits, a fraction and an exponent.
func parseWhole(text string) (*big.Int, bool) {
	if !regexp.MustCompile(`^[-+]?\d+(_\d+)*(\.\d+)?([eE][-+]?\d{1,3})?$`).MatchString(text) {
		return nil, false
	}
	n, ok := new(big.Rat).SetString(strings.ReplaceAll(text, "_", ""))
	if !ok || !n.IsInt() {
		return nil, false
	}
	return n.Num(), true
}

// level returns a flag's value as a probability strictly between 0 and 1, or 0 if it is absent.
func (c *call) level(name string) float64 {
	if !c.has(name) {
		return 0
	}
	x, err := strconv.ParseFloat(c.cli.String(name), 64)
	if err != nil || !(x > 0 && x < 1) {
		c.fail(fmt.Errorf("%s takes a number between 0 and 1, such as 0.05, not %q", dashed(name), c.cli.String(name)))
	}
	return x
}

// chance returns a flag's value as a probability, or 0 if it is absent.
func (c *call) chance(name string) float64 {
	x, err := strconv.ParseFloat(c.text(name, "0"), 64)
	if err != nil || !(x >= 0 && x <= 1) {
		c.fail(fmt.Errorf("%s takes a number from 0 to 1, such as 0.05, not %q", dashed(name), c.cli.String(name)))
	}
	return x
}

// agents returns the agents of a flag that may be repeated and may hold lists.
func (c *call) agents(name string) []string {
	var all []string
	for _, list := range c.cli.StringSlice(name) {
		all = append(all, agent.Split(list)...)
	}
	return all
}

// onlyAgent is agents for a command that takes at most one.
func (c *call) onlyAgent(name string) []string {
	all := c.agents(name)
	if len(all) > 1 {
		c.fail(fmt.Errorf("%s takes one agent here, not %d: choose %s", dashed(name), len(all), words.Or(all)))
	}
	return all
}

// agent returns that one, or "" if the flag is absent.
func (c *call) agent(name string) string { return strings.Join(c.onlyAgent(name), "") }

// refuse records a fault if the first flag is given with any of the others.
func (c *call) refuse(why, name string, others ...string) {
	for _, other := range others {
		if c.has(name) && c.has(other) {
			c.fail(fmt.Errorf("%s %s, so it cannot go with %s: leave one out", dashed(name), why, dashed(other)))
		}
	}
}

// duration returns a flag's value as a time above 0, or 0 if it is absent.
func (c *call) duration(name string) time.Duration {
	if !c.has(name) {
		return 0
	}
	d, err := time.ParseDuration(c.cli.String(name))
	if err != nil || d <= 0 {
		c.fail(fmt.Errorf("%s takes a time above 0 with its unit, such as 500ms, 10s or 2m, not %q", dashed(name), c.cli.String(name)))
	}
	return d
}
