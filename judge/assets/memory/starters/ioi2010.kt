fun faceup(card: Int): Char {
    println("faceup $card")
    return readLine()!![0]
}

// Tries every two cards, which takes far more than 100 flips.
fun main() {
    readLine()
    for (first in 1..50) {
        for (second in first + 1..50) {
            faceup(first)
            faceup(second)
        }
    }
}
