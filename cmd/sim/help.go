package main

import (
	"fmt"
	"strings"

	"github.com/gamesim/gamesim/internal/words"
)

// help returns the text of --help for the command with this full name.
func (c *command) help(name string) string {
	var out strings.Builder
	out.WriteString(wrapped(name+": "+c.summary, 0))
	out.WriteString("\nUsage:\n")
	if c.run != nil {
		fmt.Fprintf(&out, "  %s [flags]\n", strings.TrimSpace(name+" "+c.operands))
	}
	if len(c.commands) > 0 {
		fmt.Fprintf(&out, "  %s COMMAND [flags]\n", name)
	}
	if c.about != "" {
		out.WriteString("\n" + wrapped(c.about, 0))
	}
	out.WriteString("\nExamples:\n")
	for _, example := range c.examples {
		out.WriteString("  " + example + "\n")
	}
	if len(c.commands) > 0 {
		out.WriteString("\nCommands, each with its own --help:\n")
		for _, sub := range c.commands {
			sub.walk(sub.name, func(name string, c *command) { out.WriteString(entry(name, c.summary)) })
		}
	}
	for _, group := range c.flags {
		fmt.Fprintf(&out, "\n%s:\n", group.heading)
		for _, f := range group.flags {
			out.WriteString(entry(f.synopsis(), f.usage))
		}
	}
	return out.String()
}

func (f flag) synopsis() string {
	names := f.names()
	for i, name := range names {
		names[i] = dashed(name)
	}
	if f.value == boolean {
		return names[0] + "=" + f.value
	}
	return strings.TrimSpace(strings.Join(names, ", ") + " " + f.value)
}

// entry writes a term with its meaning beside it.
func entry(term, meaning string) string {
	const indent = 26
	if len(term) > indent-4 {
		term += "\n" + strings.Repeat(" ", indent-2)
	}
	return fmt.Sprintf("  %-*s  %s", indent-4, term, wrapped(meaning, indent))
}

func wrapped(text string, indent int) string {
	return strings.Join(words.Wrap(text, words.Columns-indent), "\n"+strings.Repeat(" ", indent)) + "\n"
}
