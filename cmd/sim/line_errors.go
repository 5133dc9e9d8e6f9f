package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/internal/suggest"
	"github.com/gamesim/gamesim/internal/words"
)

// kinOf returns the flags that play the same part as this one in other games or commands.
func kinOf(name string) []string {
	for _, kin := range [][]string{{"solver", "players", "bot", "strategies"}, {"rules", "variant"}, {"show", "game"}} {
		if slices.Contains(kin, name) {
			return kin
		}
	}
	return nil
}

func (l *line) unknownFlag(root *command, name string) error {
	for _, kin := range kinOf(name) {
		if _, ok := l.command.flag(kin); ok {
			return fmt.Errorf("%s has no flag %s: did you mean %s?", l.name(), dashed(name), dashed(kin))
		}
	}
	if _, commands, ok := findFlag(root, name); ok {
		return fmt.Errorf("%s has no flag %s: it belongs to %s", l.name(), dashed(name), words.And(commands))
	}
	names := []string{"help"}
	for _, f := range l.command.allFlags() {
		names = append(names, f.names()...)
	}
	if near := suggest.Nearest(name, names); near != "" {
		return fmt.Errorf("unknown flag %s: did you mean %s?", dashed(name), dashed(near))
	}
	return fmt.Errorf("unknown flag %s: see %s --help", dashed(name), l.name())
}

// leftover returns the error for an operand of a command that takes none.
func (l *line) leftover(typed []typedFlag) error {
	var names []string
	for _, sub := range l.command.commands {
		names = append(names, sub.name)
	}
	word := l.operands[0]
	if word == "version" && l.command.run == nil {
		return errors.New("unknown command \"version\": did you mean --version?")
	}
	if len(names) > 0 && !slices.Contains(names, word) && (l.command.run == nil || suggest.Nearest(word, names) != "") {
		return suggest.Unknown("command", word, names)
	}
	for _, f := range slices.Backward(typed) {
		if f.next == word && strings.Contains(f.value, "exec:") {
			return fmt.Errorf("unexpected argument %q: put a command in quotes, as in %s", word, words.Shell([]string{dashed(f.name), f.value + " " + strings.Join(l.operands, " ")}))
		} else if own, _ := l.command.flag(f.name); f.next == word && own.many && own.name != "out" {
			return fmt.Errorf("unexpected argument %q: a list has commas and no spaces, as in %s %s,%s", word, dashed(f.name), strings.TrimSuffix(f.value, ","), word)
		}
	}
	if len(names) > 0 {
		return fmt.Errorf("unexpected argument %q: %s takes flags, or the command %s", word, l.name(), words.Or(names))
	}
	return fmt.Errorf("unexpected argument %q: %s takes only flags", word, l.name())
}
