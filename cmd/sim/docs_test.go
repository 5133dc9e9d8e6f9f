package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gamesim/gamesim/internal/words"
)

// docScript returns a test script of the sim commands in a page, in order:
//
//   - the lines of an sh block, which must succeed;
//   - the "$ " lines of a console block, which must print what follows them, up
//     to a line "...". What starts with "sim: " is an error;
//   - commands in backticks, unless they hold a placeholder in capitals.
//
// A block marked "file=NAME" is put in that file. A command that names python3
// is skipped where that is missing, with the check of its output.
func docScript(page string) string {
	var script, files strings.Builder
	inline, placeholder := regexp.MustCompile("`(sim [^`]+)`"), regexp.MustCompile(`\b[A-Z]{2,}\b| [A-Z]\b`)
	for i, part := range strings.Split(strings.ReplaceAll(page, "go run ./cmd/sim", "sim"), "```") {
		kind, block, _ := strings.Cut(part, "\n")
		_, file, isFile := strings.Cut(kind, "file=")
		switch {
		case i%2 == 0:
			for _, match := range inline.FindAllStringSubmatch(part, -1) {
				if !placeholder.MatchString(match[1]) {
					fmt.Fprintln(&script, "exec", strings.ReplaceAll(match[1], "\n", " "))
				}
			}
		case isFile:
			fmt.Fprintf(&files, "-- %s --\n%s", file, block)
		case kind == "sh":
			for line := range strings.Lines(strings.ReplaceAll(block, "\\\n", "")) {
				if strings.HasPrefix(line, "sim ") {
					script.WriteString("exec " + line)
				}
			}
		case kind == "console":
			for j, session := range strings.Split("\n"+block, "\n$ ")[1:] {
				command, output, _ := strings.Cut(session, "\n")
				output, _, cut := strings.Cut(strings.TrimRight(output, "\n")+"\n", "\n...\n")
				run, stream := "exec", "stdout"
				if strings.HasPrefix(output, "sim: ") {
					run, stream = "! exec", "stderr"
				}
				compare := map[bool]string{false: "cmp", true: "starts"}[cut]
				fmt.Fprintf(&script, "%s %s\n%s %s want%d.%d\n", run, command, compare, stream, i, j)
				fmt.Fprintf(&files, "-- want%d.%d --\n%s\n", i, j, strings.TrimRight(output, "\n"))
			}
		}
	}
	commands := regexp.MustCompile(`(?m)^(! )?exec .*\bpython3\b.*\n((cmp|starts) .*\n)?`).ReplaceAllStringFunc(script.String(), func(lines string) string {
		return regexp.MustCompile(`(?m)^.`).ReplaceAllString(lines, "[exec:python3] $0")
	})
	// A job that is there to be timed is run at a size that a test can afford.
	commands = regexp.MustCompile(`(?m)^exec sim (bulls .*\boptimal\b|cities solve .*--(top|lang) )[^#\n]*`).ReplaceAllString(commands, "$0 --time-limit 500ms ")
	commands = regexp.MustCompile(`(?m)^exec sim pacman solve[^#\n]*`).ReplaceAllString(commands, "$0 --levels 2 ")
	return regexp.MustCompile(`-n 1e([6-9]|1\d)\b`).ReplaceAllString(commands, "-n 100") + files.String()
}

// runScripts runs scripts that are given by name, and checks that what they print for people fits the terminal.
func runScripts(t *testing.T, scripts map[string]string) {
	dir := t.TempDir()
	for name, script := range scripts {
		// A game on the screen gets as far as asking for one.
		script = regexp.MustCompile(`(?m)^exec (sim pacman play.*)`).ReplaceAllString(script, "exits 2 $1\nstderr 'needs a terminal'")
		script = regexp.MustCompile(`(?m)^exec sim .*`).ReplaceAllStringFunc(script, func(line string) string {
			if strings.Contains(line, "--format") || strings.Contains(line, "completion") {
				return line
			}
			return line + "\nfits"
		})
		if err := os.WriteFile(filepath.Join(dir, name+".txtar"), []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	params := scriptsIn(dir)
	params.Cmds["starts"] = func(ts *testscript.TestScript, _ bool, args []string) {
		if got, want := ts.ReadFile(args[0]), ts.ReadFile(args[1]); !strings.HasPrefix(got, want) {
			ts.Fatalf("%s does not start with\n%s", args[0], want)
		}
	}
	params.Cmds["fits"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		if line := tooWide(ts.ReadFile("stdout") + ts.ReadFile("stderr")); line != "" {
			ts.Fatalf("too wide: %s", line)
		}
	}
	testscript.Run(t, params)
}

func TestCommandsInTheDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	scripts := map[string]string{}
	for _, path := range append(pages, "../../README.md") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		scripts[filepath.Base(path)] = docScript(strings.ReplaceAll(string(page), "\r\n", "\n"))
	}
	// Every job on this page is there to be measured.
	measured := regexp.MustCompile(`-n \d+(e\d)?\b( --throws \S+)?`).ReplaceAllString(scripts["performance.md"], "-n 2")
	scripts["performance.md"] = regexp.MustCompile(`(?m)^exec sim pacman .*`).ReplaceAllString(measured, "$0 --levels 1")
	if !strings.HasPrefix(scripts["README.md"], "exec sim bulls --solver minimax -n 10000\n") {
		t.Errorf("the README does not start with the main job:\n%s", scripts["README.md"])
	}
	runScripts(t, scripts)
}

// The recipes for other engines run at a size that a test can afford. That for Slurm needs a node: see .ci/slurm.
func TestRecipesForClusters(t *testing.T) {
	page := fileText(t, "../../docs/clusters.md")
	part := func(pattern string) string { return regexp.MustCompile(pattern).FindStringSubmatch(page)[1] }
	pod := strings.NewReplacer("\n", "", "/run7/", "", "-n 10000", "--levels 1 -n 100").Replace(part(`(?s)- (exec sim .*?)\n *volumeMounts`))
	runScripts(t, map[string]string{
		"parallel": "[!exec:parallel] skip\nenv HOME=$WORK\nexec sh -e recipe\nexec sim pacman -n 16 --seed 7 -o single.json\ncmp single.json result.json\n" +
			"-- recipe --\n" + part("(?s)```bash\n(seq .*?)```") + part("`(parallel --retry.*?)`"),
		"kubernetes": "[!exec:sh] skip\nenv JOB_COMPLETION_INDEX=3\nexec sh recipe\ngrep '\"played\": 1,' shard-3.json\n-- recipe --\n" + pod,
	})
}

// exampleFiles are those that the help's examples read.
const exampleFiles = `-- rolls.txt --
3
6
1
-- moves.txt --
RPSSRPRRPS
-- table.csv --
0,-1,2
1,0,-1
-2,1,0
-- counts.csv --
1,9
2,14
6,7
`

func TestHelpFitsAndItsExamplesRun(t *testing.T) {
	scripts := map[string]string{}
	rootCommand().walk("sim", func(name string, c *command) {
		for line := range strings.SplitSeq(c.help(name), "\n") {
			if words.Width(line) > words.Columns {
				t.Errorf("%s: too wide: %s", name, line)
			}
		}
		if len(c.examples) == 0 {
			t.Errorf("%s has no examples", name)
		}
		scripts[strings.ReplaceAll(name, " ", "-")] = "exec " + strings.Join(c.examples, "\nexec ") + "\n" + exampleFiles
	})
	runScripts(t, scripts)
}
