package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gamesim/gamesim/internal/words"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"sim": sim, "bot": bot}) }

// unwrapped names the variable that makes sim's messages one line each, for a pattern to match.
const unwrapped = "UNWRAPPED"

func sim() {
	if os.Getenv(unwrapped) == "" {
		main()
	}
	os.Exit(start(unwrapper{}))
}

// An unwrapper ends the process if a message is too wide where it could have been broken.
type unwrapper struct{}

func (unwrapper) Write(message []byte) (int, error) {
	if line := tooWide(string(message)); line != "" && !strings.ContainsAny(string(message[:1]), " <>") {
		panic("too wide: " + line)
	}
	return os.Stderr.WriteString(strings.ReplaceAll(string(message), "\n     ", " "))
}

func tooWide(text string) string {
	for line := range strings.SplitSeq(text, "\n") {
		if words.Width(line) > words.Columns && strings.Contains(strings.TrimSpace(line), " ") {
			return line
		}
	}
	return ""
}

func scriptsIn(dir string) testscript.Params {
	return testscript.Params{Dir: dir, Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits}}
}

// exits runs "exits CODE PROGRAM ARGS...", and checks the exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func TestScripts(t *testing.T) {
	params := scriptsIn("testdata/script")
	params.Setup = func(env *testscript.Env) error {
		env.Setenv(unwrapped, "yes")
		return nil
	}
	testscript.Run(t, params)
}
