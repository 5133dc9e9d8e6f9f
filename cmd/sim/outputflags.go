package main

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
	"github.com/gamesim/gamesim/stats/results"
)

// outputs says what a command's result can be written as, beyond JSON, CSV and documents.
type outputs struct {
	charts []page.Chart // without data
	// chartsVary says that the charts are known only from the result.
	chartsVary bool
	graph      bool
	folder     bool
	own        []ownFormat
	// failure, if not nil, says why a result fails under --strict, in place of its tests.
	failure func(*results.Result) error
}

func (o outputs) hasCharts() bool { return len(o.charts) > 0 || o.chartsVary }

// An ownFormat is a kind of file that is made from the result, and not from its page.
type ownFormat struct {
	extension string
	write     func(io.Writer, *results.Result) error
}

func (o outputs) extensions() []string {
	extensions := []string{".json", ".csv", ".md", ".html", ".pdf"}
	if o.hasCharts() {
		extensions = append(extensions, ".png", ".svg")
	}
	if o.graph {
		extensions = append(extensions, ".dot")
	}
	for _, f := range o.own {
		extensions = append(extensions, f.extension)
	}
	if o.folder {
		extensions = append(extensions, "/")
	}
	return extensions
}

// flags returns the flags of the output, followed by more.
func (o outputs) flags(more ...flag) flagGroup {
	flags := []flag{
		{name: "format", value: "F", choices: formats, usage: "print a table (default), json, csv or md"},
		{name: "out", aliases: []string{"o", "plot"}, value: "FILE", many: true,
			usage: "also write a file, as " + strings.Replace(words.Or(o.extensions()), "/", "DIR/", 1) + "; may be repeated"},
	}
	if o.hasCharts() {
		var names, metrics []string
		for _, c := range o.charts {
			names, metrics = appendNew(names, c.Name), appendNew(metrics, c.Metric)
		}
		flags = append(flags,
			flag{name: "chart", value: "NAME", usage: "what a picture shows: " + withDefault(names)},
			flag{name: "metric", value: "NAME", usage: "its metric: " + withDefault(metrics)},
			flag{name: "title", value: "TEXT", usage: "its title"},
			flag{name: "size", value: "WxH", usage: "its size in pixels, such as 1200x750"})
	}
	return flagGroup{"Output", append(flags, more...)}
}

func appendNew(list []string, item string) []string {
	if item == "" || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// withDefault lists choices, of which the first is the default.
func withDefault(choices []string) string {
	if len(choices) < 2 {
		return cmp.Or(strings.Join(choices, ""), "one that the result has")
	}
	return words.Or(append([]string{choices[0] + " (default)"}, choices[1:]...))
}
