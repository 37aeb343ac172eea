package main

import (
	"bufio"
	"fmt"
	"os"
)

var input = bufio.NewReader(os.Stdin)

func readNumber() (number int) {
	fmt.Fscan(input, &number)
	return
}

func faceup(card int) int {
	fmt.Println("faceup", card)
	return readNumber()
}

// Looks at every card, and then collects the pairs. Fewer flips are possible.
func main() {
	n := readNumber()
	seenAt := make([][]int, n+1)
	for card := 1; card <= 2*n; card++ {
		value := faceup(card)
		seenAt[value] = append(seenAt[value], card)
	}
	for _, places := range seenAt[1:] {
		faceup(places[0])
		faceup(places[1])
		fmt.Println("matched", places[0], places[1])
	}
}
