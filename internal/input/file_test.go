package input

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestSizeLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	os.WriteFile(path, make([]byte, 1<<20+1), 0o666)
	if data, err := readFile(path, 1<<20+1); err != nil || len(data) != 1<<20+1 {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := readFile(path, 1<<20); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestUnicode(t *testing.T) {
	const text = "{\"місто\": 1}\n"
	forms := []string{text, "\ufeff" + text}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			form, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
			forms = append(forms, form)
		}
	}
	for _, form := range forms {
		if got := Unicode([]byte(form)); string(got) != text {
			t.Errorf("%q became %q", form, got)
		}
	}
}
