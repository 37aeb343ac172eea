// Counts the pairs that have been seen. Sometimes more are certain.
fun findPairs(known: String): Int {
    val seen = known.filter { it != '-' }
    return seen.length - seen.toSet().size
}

fun main() {
    for (known in generateSequence(::readLine)) println(findPairs(known))
}
