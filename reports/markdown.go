package reports

import (
	"fmt"
	"io"
	"strings"

	"github.com/gamesim/gamesim/internal/words"
	"github.com/gamesim/gamesim/reports/page"
)

// Markdown writes the page, without its charts, as GitHub-flavoured Markdown.
func Markdown(w io.Writer, p *page.Page) error {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n", escapeMarkdown(p.Title))
	for i, f := range p.Facts {
		if i == 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(&out, "- **%s:** %s\n", escapeMarkdown(f.Name), escapeMarkdown(f.Text))
	}
	for _, f := range p.Findings {
		fmt.Fprintf(&out, "\n%s\n", markdownParagraph(f))
	}
	for i := range p.Tables {
		markdownTable(&out, &p.Tables[i])
	}
	for _, warning := range p.Warnings {
		fmt.Fprintf(&out, "\n> **Warning:** %s\n", escapeMarkdown(warning))
	}
	if p.Command != "" {
		fmt.Fprintf(&out, "\nTo repeat:\n\n    %s\n", words.Printable(p.Command))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func markdownTable(out *strings.Builder, t *page.Table) {
	if t.Title != "" {
		fmt.Fprintf(out, "\n## %s\n", escapeMarkdown(t.Title))
	}
	head, rule := "|", "|"
	for _, c := range t.Columns {
		head += " " + escapeMarkdown(c.Name) + " |"
		switch c.Kind {
		case page.Text:
			rule += "---|"
		case page.Number:
			rule += "--:|"
		case page.Bar:
			head, rule = head+" |", rule+"--:|---|"
		}
	}
	fmt.Fprintf(out, "\n%s\n%s\n", head, rule)
	longest := longestOfBars(t)
	for _, row := range t.Rows {
		out.WriteByte('|')
		for i, cell := range row {
			fmt.Fprintf(out, " %s |", escapeMarkdown(cell.Text))
			if t.Columns[i].Kind == page.Bar {
				fmt.Fprintf(out, " %s |", bar(cell.Bar/longest, shortestBar))
			}
		}
		out.WriteByte('\n')
	}
	if t.Note != "" {
		fmt.Fprintf(out, "\n%s\n", markdownParagraph(t.Note))
	}
}

// escapeMarkdown makes text that stands within a line mean itself.
func escapeMarkdown(text string) string {
	var out strings.Builder
	for _, r := range words.Printable(text) {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '&':
			out.WriteString("&amp;")
		case strings.ContainsRune("\\`*_[]|~#$>", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// markdownParagraph also keeps text from starting a list.
func markdownParagraph(text string) string {
	text = escapeMarkdown(strings.TrimSpace(text))
	rest := strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(rest)]
	numbered := digits != "" && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
	if numbered || strings.IndexAny(text, "-+=") == 0 {
		return digits + `\` + rest
	}
	return text
}
