package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// bot is an outside agent for any game. "bot A,B,C" answers the turns of each
// game with these moves, round and round; crash, hang and flood do as they say.
// With the further argument "tell", it copies its messages to stderr.
func bot() {
	moves, turn := strings.Split(os.Args[1], ","), 0
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		if slices.Contains(os.Args[2:], "tell") {
			fmt.Fprintln(os.Stderr, in.Text())
		}
		if !strings.HasPrefix(in.Text(), `{"type":"turn"`) {
			turn = 0
			continue
		}
		switch move := moves[turn%len(moves)]; move {
		case "crash":
			os.Exit(3)
		case "hang":
			time.Sleep(5 * time.Minute)
		case "flood":
			fmt.Print("one\ntwo\n")
		default:
			fmt.Println(move)
		}
		turn++
	}
}
