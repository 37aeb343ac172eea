public class OptimalMemoryGame {
    // Counts the pairs that have been seen. Sometimes more are certain.
    public int findPairs(String known) {
        int pairs = 0;
        for (char symbol = 'A'; symbol <= 'Z'; symbol++) {
            if (known.indexOf(symbol) != known.lastIndexOf(symbol)) pairs++;
        }
        return pairs;
    }
}
