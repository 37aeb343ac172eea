fun faceup(card: Int): Int {
    println("faceup $card")
    return readLine()!!.toInt()
}

fun matched(first: Int, second: Int) = println("matched $first $second")

// This takes one turn and stops. Go on until every pair is claimed.
fun main() {
    val n = readLine()!!.toInt()
    val first = faceup(1)
    val second = faceup(2 * n)
    if (first == second) matched(1, 2 * n)
}
