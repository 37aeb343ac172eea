fun findPairs(known: String): Int {
    // Work out the answer from `known`.
    return -1
}

fun main() {
    for (known in generateSequence(::readLine)) println(findPairs(known))
}
