fun faceup(card: Int): Char {
    println("faceup $card")
    return readLine()!![0]
}

// This takes one turn and stops. Go on until every letter is won.
fun main() {
    val n = readLine()!!.toInt()
    val first = faceup(1)
    val second = faceup(2 * n)
    System.err.println("saw $first and $second")
}
