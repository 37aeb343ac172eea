fun faceup(card: Int): Int {
    println("faceup $card")
    return readLine()!!.toInt()
}

// Looks at every card, and then collects the pairs. Fewer flips are possible.
fun main() {
    val n = readLine()!!.toInt()
    val seenAt = (1..2 * n).groupBy { card -> faceup(card) }
    for ((first, second) in seenAt.values) {
        faceup(first)
        faceup(second)
        println("matched $first $second")
    }
}
