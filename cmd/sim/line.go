package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A line is a command line taken apart.
//
// urfave/cli reads flags only between a command's name and its first operand,
// passes over the rest in silence, and runs a command when its subcommand is
// misspelt. So the line is checked here, and handed on in the one order that
// the library reads rightly.
type line struct {
	command       *command
	path          []string // the names down to the command
	flags         []string // each as --name=value
	operands      []string
	help, version bool
}

func (l *line) name() string { return strings.Join(l.path, " ") }

func (l *line) ordered() []string { return slices.Concat(l.path, l.flags, []string{"--"}, l.operands) }

// example returns the first of the command's examples that is of the command itself.
func (l *line) example() string {
	examples := l.command.examples
	return examples[slices.IndexFunc(examples, func(e string) bool { return strings.HasPrefix(e, l.name()+" ") })]
}

// A typedFlag is a flag as it stood on the line.
type typedFlag struct {
	name, value string
	hasValue    bool
	next        string // the word after it and its value
}

func parseLine(root *command, args []string) (*line, error) {
	l := &line{command: root, path: []string{root.name}}
	var typed []typedFlag
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			l.operands, i = append(l.operands, args[i+1:]...), len(args)
		case arg == "--help" || arg == "-help" || arg == "-h":
			l.help = true
		case arg == "--version" || arg == "-version":
			l.version = true
		case !isFlag(arg):
			l.addWord(arg)
		default:
			f, takesNext := readFlag(root, arg, args[i+1:])
			if takesNext {
				i++
			}
			if i+1 < len(args) {
				f.next = args[i+1]
			}
			typed = append(typed, f)
		}
	}
	// The value of a misspelt flag is left over too, but the flag is the fault.
	misspelt := slices.ContainsFunc(typed, func(f typedFlag) bool { return !isKnown(root, f.name) })
	if l.command.operands == "" && len(l.operands) > 0 && (!misspelt || l.command.run == nil) {
		return nil, l.leftover(typed)
	}
	if l.help || l.version {
		return l, nil
	}
	for _, f := range typed {
		if err := l.addFlag(root, f); err != nil {
			return nil, err
		}
	}
	// A shell asks for completions with this word last. After --, the library
	// would take it for an operand and run the command.
	if slices.Contains(l.operands, "--generate-bash-completion") {
		return nil, errors.New("there is nothing to complete after --")
	}
	if slices.Contains(l.operands, "") { // as from a variable that is not set, which must not stand for the default
		return nil, errors.New("an argument is empty: fill it in, or leave it out")
	}
	if rule := l.command.takes; rule.what != "" && (len(l.operands) < rule.least || len(l.operands) > rule.most) {
		return nil, fmt.Errorf("this takes %s, as in:\n  %s", rule.what, l.example())
	}
	return l, nil
}

// isFlag tells a flag from an operand that starts with a minus sign, such as
// -1d4+3, -d6 or -dF: after a single dash, a flag is made of letters and dashes,
// unless it is -n with its number attached.
func isFlag(arg string) bool {
	name, dash := strings.CutPrefix(arg, "-")
	name, _, _ = strings.Cut(name, "=")
	if !dash || name == "" || strings.HasPrefix(strings.ToLower(name), "df") {
		return false
	}
	return name[0] == '-' || name[0] == 'n' || !strings.ContainsFunc(name, func(r rune) bool { return r != '-' && !unicode.IsLetter(r) })
}

// addWord takes a word as the name of a subcommand, or else as an operand.
func (l *line) addWord(word string) {
	if len(l.operands) == 0 {
		for _, sub := range l.command.commands {
			if sub.name == word {
				l.command, l.path = sub, append(l.path, word)
				return
			}
		}
		if word == "help" && len(l.command.commands) > 0 {
			l.help = true
			return
		}
	}
	l.operands = append(l.operands, word)
}

// readFlag reads the flag in arg, and reports whether the first of rest is its
// value. It may stand before its command, so any command's flag of that name
// will do to tell.
func readFlag(root *command, arg string, rest []string) (f typedFlag, takesNext bool) {
	f.name, f.value, f.hasValue = strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
	if number, ok := strings.CutPrefix(arg, "-n"); ok && number != "" && number[0] >= '0' && number[0] <= '9' {
		return typedFlag{name: "n", value: number, hasValue: true}, false
	}
	known, _, ok := findFlag(root, f.name)
	if f.hasValue || !ok || len(rest) == 0 {
		return f, false
	}
	next := rest[0]
	if known.isSwitch() {
		takesNext = known.value == boolean && slices.Contains([]string{"true", "false", "yes", "no", "1", "0"}, strings.ToLower(next))
	} else {
		// In "--out --quiet", the value was forgotten.
		name, _, _ := strings.Cut(strings.TrimLeft(next, "-"), "=")
		takesNext = !isFlag(next) || !isKnown(root, name) && name != "help"
	}
	if takesNext {
		f.value, f.hasValue = next, true
	}
	return f, takesNext
}

// findFlag returns a flag of this name, and the commands that offer one.
func findFlag(root *command, name string) (found flag, commands []string, ok bool) {
	root.walk(root.name, func(full string, c *command) {
		if f, ok := c.flag(name); ok {
			found, commands = f, append(commands, full)
		}
	})
	return found, commands, len(commands) > 0
}

func isKnown(root *command, name string) bool {
	_, _, ok := findFlag(root, name)
	return ok
}

func (l *line) addFlag(root *command, typed typedFlag) error {
	f, ok := l.command.flag(typed.name)
	switch {
	case !ok:
		return l.unknownFlag(root, typed.name)
	case f.isSwitch():
		on, err := parseSwitch(typed)
		if err != nil {
			return err
		}
		typed.value = strconv.FormatBool(on)
	case typed.value == "":
		return fmt.Errorf("%s needs a value: write %[1]s %s", dashed(typed.name), f.value)
	case f.once != "" && slices.ContainsFunc(l.flags, func(earlier string) bool { return strings.HasPrefix(earlier, "--"+f.name+"=") }):
		return fmt.Errorf("%s is given twice, and %s", dashed(f.name), f.once)
	}
	l.flags = append(l.flags, "--"+f.name+"="+typed.value)
	return nil
}

func parseSwitch(f typedFlag) (bool, error) {
	switch value := strings.ToLower(f.value); {
	case !f.hasValue || value == "true" || value == "yes" || value == "1":
		return true, nil
	case value == "false" || value == "no" || value == "0":
		return false, nil
	}
	return false, fmt.Errorf("%s takes true or false, not %q", dashed(f.name), f.value)
}
