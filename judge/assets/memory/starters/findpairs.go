package main

import (
	"bufio"
	"fmt"
	"os"
)

func findPairs(known string) int {
	// Work out the answer from `known`.
	return -1
}

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Println(findPairs(lines.Text()))
	}
}
