package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// Counts the pairs that have been seen. Sometimes more are certain.
func findPairs(known string) (pairs int) {
	for symbol := 'A'; symbol <= 'Z'; symbol++ {
		pairs += strings.Count(known, string(symbol)) / 2
	}
	return
}

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fmt.Println(findPairs(lines.Text()))
	}
}
