package main

import (
	"strings"
	"testing"
)

func TestCompletions(t *testing.T) {
	for typed, want := range map[string]string{
		"c":                               "cities compare completion",
		"bulls ":                          "solve hint tree play",
		"--seed 7 bulls h":                "hint",
		"bulls --rules c":                 "cows-and-bulls classic",
		"bulls --rules=m":                 "--rules=mastermind",
		"bulls --repeats=f":               "--repeats=false",
		"bulls --all --solver random,m":   "random,minimax random,most-parts",
		"bulls solve 1234 --so":           "--solver",
		"pacman --ghosts p":               "pincer",
		"pacman --bot p":                  "planner",
		"rps --against gre":               "greenberg",
		"cities play --against gre":       "greedy",
		"completion z":                    "zsh",
		"agents p":                        "pacman",
		"bulls -o ":                       "",
		"bulls --nonsense=":               "",
		"report ":                         "",
		"bulls solve -- --":               "",
		"bulls --solver tree:knuth.json ": "solve hint tree play",
	} {
		if got := strings.Join(completions(rootCommand(), strings.Split(typed, " ")), " "); got != want {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
	}
}

func TestEveryChoiceOfAFlagIsAccepted(t *testing.T) {
	for _, line := range []string{"bulls -n 1 --solver random", "pacman -n 1 --bot greedy --levels 1", "cities chain --capitals"} {
		l, err := parseLine(rootCommand(), strings.Fields(line))
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range l.command.allFlags() {
			for _, choice := range f.choices {
				output(t, line+" "+dashed(f.name)+" "+choice)
			}
		}
	}
}

func FuzzCompletions(f *testing.F) {
	f.Add("bulls --solver=a,m")
	f.Add("pacman -n5 --ghosts ")
	f.Fuzz(func(t *testing.T, typed string) {
		words := strings.Split(typed, " ")
		for _, word := range completions(rootCommand(), words) {
			if !strings.HasPrefix(word, words[len(words)-1]) {
				t.Errorf("%q became %q", typed, word)
			}
		}
	})
}
