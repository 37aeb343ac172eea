// Best play: open each turn with a new card, and take a pair as soon as both cards are known.
val input = System.`in`.bufferedReader()
val output = System.out.bufferedWriter()

fun faceup(card: Int): Int {
    output.write("faceup $card\n")
    output.flush()
    return input.readLine().toInt()
}

fun matched(p: Int, q: Int) = output.write("matched $p $q\n")

fun main() {
    val pairs = input.readLine().toInt()
    val seenAt = IntArray(pairs + 1)
    var next = 1
    while (next <= 2 * pairs) {
        val first = next++
        val value = faceup(first)
        if (seenAt[value] != 0) {
            faceup(seenAt[value])
            matched(first, seenAt[value])
            continue
        }
        seenAt[value] = first
        val second = next++
        val other = faceup(second)
        if (other == value) {
            matched(first, second)
        } else if (seenAt[other] != 0) {
            faceup(second)
            faceup(seenAt[other])
            matched(second, seenAt[other])
        } else {
            seenAt[other] = second
        }
    }
    output.flush()
}
