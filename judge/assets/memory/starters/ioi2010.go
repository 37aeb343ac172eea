package main

import (
	"bufio"
	"fmt"
	"os"
)

var input = bufio.NewReader(os.Stdin)

func faceup(card int) (letter string) {
	fmt.Println("faceup", card)
	fmt.Fscan(input, &letter)
	return
}

// This takes one turn and stops. Go on until every letter is won.
func main() {
	var n int
	fmt.Fscan(input, &n)
	first := faceup(1)
	second := faceup(2 * n)
	fmt.Fprintln(os.Stderr, "saw", first, "and", second)
}
