package main

import (
	"bufio"
	"fmt"
	"os"
)

var input = bufio.NewReader(os.Stdin)

func faceup(card int) (value int) {
	fmt.Println("faceup", card)
	fmt.Fscan(input, &value)
	return
}

func matched(first, second int) {
	fmt.Println("matched", first, second)
}

// This takes one turn and stops. Go on until every pair is claimed.
func main() {
	var n int
	fmt.Fscan(input, &n)
	first := faceup(1)
	second := faceup(2 * n)
	if first == second {
		matched(1, 2*n)
	}
}
