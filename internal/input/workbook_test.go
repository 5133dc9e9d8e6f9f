package input

import (
	"archive/zip"
	"compress/flate"
	"fmt"
	"io"
	"strings"
	"testing"
)

// pack makes a zip archive of names and contents in turn.
func pack(parts ...string) string {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for i := 0; i < len(parts); i += 2 {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: parts[i]})
		io.WriteString(w, parts[i+1])
	}
	archive.Close()
	return data.String()
}

// testStyles has a plain number, a date, a custom date and a number with a unit.
const testStyles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd\.mm"/><numFmt numFmtId="165" formatCode="[Red]0&quot; days&quot;"/></numFmts>
<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`

// bookParts returns the parts of a workbook with shared strings, and with sheets
// given as names and rows in turn. A name that starts with a dot is hidden.
func bookParts(shared string, sheets ...string) []string {
	list, links := "", `<Relationship Id="s" Type="x/sharedStrings" Target="sharedStrings.xml"/><Relationship Id="y" Type="x/styles" Target="/xl/styles.xml"/>`
	parts := []string{"xl/sharedStrings.xml", "<sst>" + shared + "</sst>", "xl/styles.xml", testStyles}
	for i := 0; i < len(sheets); i += 2 {
		state := "visible"
		if sheets[i][0] == '.' {
			state = "hidden"
		}
		list += fmt.Sprintf(`<sheet name="%s" state="%s" r:id="r%d"/>`, sheets[i], state, i)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="x/worksheet" Target="worksheets/%[1]d.xml"/>`, i)
		parts = append(parts, fmt.Sprintf("xl/worksheets/%d.xml", i), "<worksheet><sheetData>"+sheets[i+1]+"</sheetData></worksheet>")
	}
	return append(parts, "xl/workbook.xml", "<workbook><sheets>"+list+"</sheets></workbook>",
		"xl/_rels/workbook.xml.rels", "<Relationships>"+links+"</Relationships>")
}

func book(shared string, sheets ...string) string { return pack(bookParts(shared, sheets...)...) }

const (
	testStrings = `<si><t>roll</t></si><si><r><t>To</t></r><r><rPr><b/></rPr><t xml:space="preserve">kyo </t></r><rPh><t>x</t></rPh></si>`
	sparseRows  = `<row r="2"><c r="AB2" t="s"><v>0</v></c></row><row r="3"><c r="A3" s="1"/></row><row r="7"><c r="AB7"><v>4</v></c></row>`
)

func TestWorkbooks(t *testing.T) {
	one := func(value string) string { return "<row><c><v>" + value + "</v></c></row>" }
	several := book("", "Empty", "<row/>", ".Hidden", one("1"), "May", one("2"), "1", one("3"))
	checkForms(t, []form{
		{name: "strings", fields: cities, want: "Tokyo|A & B|Oslo|a_x", says: `Read 4 rows of sheet "S"`, file: book(testStrings, "S",
			`<row><c t="s"><v>1</v></c></row><row><c t="inlineStr"><is><t>A &amp; B_x000D_</t></is></c></row>`+
				`<x:row><x:c t="str"><x:f>B1</x:f><x:v>Oslo</x:v></x:c></x:row><row><c t="str"><v>a_x</v></c></row>`)},
		{name: "sparse", file: book(testStrings, "S", sparseRows), fields: rolls, want: "4", says: `column 28 ("roll")`},
		{name: "row numbers", file: book(testStrings, "S", sparseRows+`<row><c r="AB8" t="e"><v>#N/A</v></c></row>`), fields: rolls, fails: `sheet "S", row 8: "#N/A"`},
		{name: "kinds", want: "3:1.125:1530:TRUE:2024-03-01:2024-03-01 12:00:00:7:=?", file: book("", "S",
			`<row><c><v>3.0000000000000004</v></c><c><v>1.125</v></c><c><v>1.53E3</v></c><c t="b"><v>1</v></c>`+
				`<c s="1"><v>45352</v></c><c s="2"><v>45352.5</v></c><c s="3"><v>7</v></c><c><f>A1</f><v/></c></row>`)},
		{name: "first sheet with cells", file: several, fields: rolls, want: "2", warns: `to read "1", set --sheet`},
		{name: "sheet with a header", file: book(testStrings, "A", one("1"), "B", sparseRows), fields: rolls, want: "4", warns: "--sheet"},
		{name: "no sheet serves", file: several, fields: moves, fails: `(to read "1", set --sheet)`},
		{name: "sheet by name", file: several, fields: rolls, src: Source{Sheet: "may"}, want: "2"},
		{name: "sheet by number", file: several, fields: rolls, src: Source{Sheet: "2"}, want: "1"},
		{name: "sheet named by a number", file: several, fields: rolls, src: Source{Sheet: "1"}, want: "3"},
		{name: "sheet misspelt", file: several, fields: rolls, src: Source{Sheet: "Mai"}, fails: "did you mean May?"},
		{name: "sheet past the end", file: several, fields: rolls, src: Source{Sheet: "5"}, fails: "from 1 to 4"},
		{name: "empty", file: book("", "S", ""), fields: rolls, fails: "it is empty"},
		{name: "cut short", file: several[:len(several)/2], fields: rolls, fails: "damaged"},
		{name: "sheet cut short", file: book("", "S", one("1")+"<row>"), fields: rolls, fails: "damaged"},
		{name: "lost string", file: book("", "S", sparseRows), fields: rolls, fails: "damaged"},
		{name: "far cell", file: book("", "S", `<row><c r="ZZZZZZZZZZZZZZZ1"><v>1</v></c></row>`), fields: rolls, fails: "outside the sheet"},
		{name: "ods", file: pack("mimetype", "", "content.xml", ""), fields: rolls, fails: "(.ods): save it as .xlsx"},
		{name: "other archive", file: pack("rolls.csv", "1"), fields: rolls, fails: "unpack it"},
	})
}

func TestZipBombs(t *testing.T) {
	bomb := func(declared uint64) string {
		var data strings.Builder
		archive := zip.NewWriter(&data)
		var packed strings.Builder
		deflater, _ := flate.NewWriter(&packed, flate.BestSpeed)
		io.WriteString(deflater, strings.Repeat(" ", 1<<20))
		deflater.Close()
		w, _ := archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", Method: zip.Deflate, CompressedSize64: uint64(packed.Len()), UncompressedSize64: declared})
		io.WriteString(w, packed.String())
		archive.Close()
		return data.String()
	}
	checkForms(t, []form{
		{name: "declared", file: bomb(MaxSize + 1), fields: rolls, fails: "limit of 256 MiB"},
		{name: "understated", file: bomb(100), fields: rolls, fails: "damaged"},
	})
}
