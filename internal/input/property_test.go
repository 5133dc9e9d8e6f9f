package input

import (
	"fmt"
	"html"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/gamesim/gamesim/internal/check"
)

func pickOne[T string | []string](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func toss(t *rapid.T, label string) bool { return rapid.Bool().Draw(t, label) }

// spell writes a number as some spreadsheet would.
func spell(t *rapid.T, n int) string {
	text := strconv.Itoa(n)
	if n >= 1000 {
		text = text[:len(text)-3] + pickOne(t, "thousands", "", " ", "\u202f") + text[len(text)-3:]
	}
	return text + pickOne(t, "decimals", "", ".0", ",0", ".00")
}

// writeText writes rows in a random form, and returns the line of each.
func writeText(t *rapid.T, rows [][]string, legacy *charmap.Charmap) (file string, lines []int) {
	sep, end := pickOne(t, "separator", ",", ";", "\t"), pickOne(t, "line end", "\n", "\r\n", "\r")
	pad, quoteAll := pickOne(t, "padding", "", " "), toss(t, "quote all")
	if toss(t, "sep line") {
		file = "sep=" + sep + end
	}
	for _, cells := range rows {
		lines = append(lines, 1+strings.Count(file, end))
		cells = slices.Clone(cells)
		for i, cell := range cells {
			if quoteAll || strings.ContainsAny(cell, sep+"\"\n") {
				cell = `"` + strings.NewReplacer(`"`, `""`, "\n", end).Replace(cell) + `"`
			}
			cells[i] = pad + cell + pad
		}
		file += strings.Join(cells, sep) + end
	}
	if toss(t, "no last line end") {
		file = strings.TrimSuffix(file, end)
	}
	switch pickOne(t, "encoding", "plain", "marked", "decomposed", "little", "big", "legacy") {
	case "marked":
		file = "\ufeff" + file
	case "decomposed":
		file = norm.NFD.String(file)
	case "little":
		file = encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), file)
	case "big":
		file = encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), file)
	case "legacy":
		file = encode(legacy, strings.ReplaceAll(file, "\u202f", "\u00a0"))
	}
	return file, lines
}

func writeBook(t *rapid.T, rows [][]string) (file string, lines []int) {
	var sheet, shared string
	for i, cells := range rows {
		lines = append(lines, i+1)
		sheet += fmt.Sprintf(`<row r="%d">`, i+1)
		for j, cell := range cells {
			place, text := fmt.Sprintf("%c%d", 'B'+j, i+1), "<t>"+html.EscapeString(cell)+"</t>"
			switch {
			case cell == "":
			case allDigits(cell):
				sheet += fmt.Sprintf(`<c r="%s"><v>%s</v></c>`, place, cell)
			case toss(t, "inline"):
				sheet += fmt.Sprintf(`<c r="%s" t="inlineStr"><is>%s</is></c>`, place, text)
			default:
				sheet += fmt.Sprintf(`<c r="%s" t="s"><v>%d</v></c>`, place, strings.Count(shared, "<si>"))
				shared += "<si>" + text + "</si>"
			}
		}
		sheet += "</row>"
	}
	return book(shared, "S", sheet), lines
}

func TestTableComesBackFromAnyForm(t *testing.T) {
	path := save(t, "")
	check.Property(t, 3000, func(t *rapid.T) {
		legacy, names := charmap.Windows1252, []string{"São Paulo", "Washington, D.C.", "Zürich", `The "Hub"`, "Oslo"}
		if toss(t, "Cyrillic") {
			legacy, names = charmap.Windows1251, []string{"Київ", "Біла Церква", "Йошкар-Ола", "Ромни"}
		}
		// The fields are the first columns of these; the others are noise.
		headers := []string{pickOne(t, "header", "city", "City", "NAME"), "Count", "note", "trial"}
		fields := []Field{cities[0], counts[1]}
		if toss(t, "numbers alone") {
			fields = fields[1:]
		}
		order, headed := []int{1}, toss(t, "header")
		if len(fields) == 2 || toss(t, "names") {
			order = append(order, 0)
		}
		n := rapid.IntRange(3, 12).Draw(t, "rows")
		if headed && toss(t, "notes") {
			order = append(order, 2)
		}
		if toss(t, "index") {
			order = append(order, 3)
		}
		order = rapid.Permutation(order).Draw(t, "order")
		var rows [][]string
		add := func(cells ...string) {
			var arranged []string
			for _, i := range order {
				arranged = append(arranged, cells[i])
			}
			rows = append(rows, arranged)
		}
		if headed {
			if toss(t, "title") {
				rows = append(rows, []string{"Our table"}, nil)
			}
			add(headers...)
		}
		var want []string
		var places []int
		for i := range n {
			if toss(t, "blank") {
				rows = append(rows, nil)
			}
			name, number := pickOne(t, "name", names...), rapid.IntRange(20, 99_999).Draw(t, "number")
			places, want = append(places, len(rows)), append(want, strings.Join([]string{name, strconv.Itoa(number)}[2-len(fields):], ":"))
			add(name, spell(t, number), pickOne(t, "note", "", "a; b", "two\nlines", "x, y"), strconv.Itoa(i+1))
		}
		var file string
		var lines []int
		if rapid.IntRange(0, 4).Draw(t, "workbook") == 4 {
			file, lines = writeBook(t, rows)
		} else {
			file, lines = writeText(t, rows, legacy)
		}
		if err := os.WriteFile(path, []byte(file), 0o666); err != nil {
			t.Fatal(err)
		}
		got, report, err := show(path, Source{}, fields)
		if err != nil || got != strings.Join(want, "|") {
			t.Fatalf("%q\nread %q, %v\nwant %q\n%s", file, got, err, want, report.Describe())
		}
		Read(t.Context(), Source{Path: path}, fields, func(r Record) error {
			if r.Line != lines[places[0]] {
				t.Fatalf("%q: line %d; want %d", file, r.Line, lines[places[0]])
			}
			places = places[1:]
			return nil
		})
	})
}
