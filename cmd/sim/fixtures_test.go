package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The files in testdata/format1 were saved by the first release. They are never made anew: every later one must open them.
func TestFilesOfFormat1OpenWhole(t *testing.T) {
	const folder = "testdata/format1/"
	paths, _ := filepath.Glob(folder + "*.json")
	for _, path := range paths {
		saved, _ := os.ReadFile(path)
		want := strings.ReplaceAll(string(saved), "\r\n", "\n")
		if output(t, "report --format json -o "+filepath.Join(t.TempDir(), "r.html")+" "+path) != want {
			t.Errorf("%s lost something", path)
		}
		if strings.Contains(want, `"state"`) && output(t, "merge --format json "+path) != want {
			t.Errorf("the figures of %s are no longer derived as they were", path)
		}
	}
	for line, want := range map[string]string{
		"pacman replay --format json " + folder + "replay.json":                                  `"score": 600,`,
		"bulls --length 3 --symbols 4 --all --format json --solver tree:" + folder + "tree.json": `"sum": 69,`,
	} {
		if got := output(t, line); !strings.Contains(got, want) || len(paths) != 8 {
			t.Errorf("%s gave %s", line, got)
		}
	}
}
