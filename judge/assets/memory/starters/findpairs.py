
class OptimalMemoryGame:
    def findPairs(self, known: str) -> int:
        """Counts the pairs that have been seen. Sometimes more are certain."""
        return sum(known.count(symbol) == 2 for symbol in set(known) - {"-"})
