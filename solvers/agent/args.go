package agent

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gamesim/gamesim/internal/suggest"
)

// A Param is an argument that an agent takes. An agent's first Param is its
// main one, whose key may be left out.
type Param struct {
	Key     string `json:"key"`
	Default string `json:"default,omitempty"` // empty if the argument is required
	Usage   string `json:"usage"`
	// File marks a main argument that is a path or a command. It may hold : and
	// =, so it takes all the text after the agent's name.
	File bool `json:"-"`
}

// Args holds a value for each [Param] of an agent, given or default.
type Args struct {
	name   string
	params []Param
	values []string
}

// Name returns the name by which the agent was called.
func (a Args) Name() string { return a.name }

// Text returns an argument as it was written. It is empty only if the agent has
// no such Param.
func (a Args) Text(key string) string {
	if i := slices.IndexFunc(a.params, func(p Param) bool { return p.Key == key }); i >= 0 {
		return a.values[i]
	}
	return ""
}

// bind matches the arguments of a spec to the agent's parameters.
func bind(s spec, params []Param) (Args, error) {
	args := Args{name: s.name, params: params, values: make([]string, len(params))}
	switch {
	case s.arguments == "":
	case len(params) == 0:
		return Args{}, fmt.Errorf("%s takes no arguments: remove :%s", s.name, s.arguments)
	case params[0].File:
		args.values[0] = strings.TrimPrefix(s.arguments, params[0].Key+"=")
	default:
		for i, part := range strings.Split(s.arguments, ":") {
			if i == 0 && !strings.Contains(part, "=") {
				part = params[0].Key + "=" + part
			}
			if err := args.set(part); err != nil {
				return Args{}, fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	for i, p := range params {
		if args.values[i] == "" {
			args.values[i] = p.Default
		}
		if args.values[i] == "" {
			key := p.Key + "="
			if i == 0 {
				key = ""
			}
			return Args{}, fmt.Errorf("%s needs %s: write %s:%s%s", s.name, p.Usage, s.name, key, strings.ToUpper(p.Key))
		}
	}
	return args, nil
}

func (a Args) set(part string) error {
	keys := make([]string, len(a.params))
	for i, p := range a.params {
		keys[i] = p.Key
	}
	key, value, _ := strings.Cut(part, "=")
	switch i := slices.Index(keys, key); {
	case value == "":
		return fmt.Errorf("the argument %q has no value: write KEY=VALUE", part)
	case i < 0:
		return suggest.Unknown("key", key, keys)
	case a.values[i] != "":
		return fmt.Errorf("%s is given twice: keep one", key)
	default:
		a.values[i] = value
		return nil
	}
}

// Int returns an argument as a whole number from low to high. It may be written
// as 1_000 or 1e3. One beyond ±2⁵³ is refused.
func (a Args) Int(key string, low, high int) (int, error) {
	text := a.Text(key)
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil || x != math.Trunc(x) || x < max(float64(low), -1<<53) || x > min(float64(high), 1<<53) || strings.ContainsAny(text, "xX") {
		return 0, fmt.Errorf("%s takes a whole number from %d to %d, not %q", key, low, high, text)
	}
	return int(x), nil
}

// Bool returns an argument that is true or false.
func (a Args) Bool(key string) (bool, error) {
	b, err := strconv.ParseBool(a.Text(key))
	if err != nil {
		return false, fmt.Errorf("%s takes true or false, not %q", key, a.Text(key))
	}
	return b, nil
}

// String writes all the arguments, as KEY=VALUE:KEY=VALUE.
func (a Args) String() string {
	parts := make([]string, len(a.params))
	for i, p := range a.params {
		parts[i] = p.Key + "=" + a.values[i]
	}
	return strings.Join(parts, ":")
}
