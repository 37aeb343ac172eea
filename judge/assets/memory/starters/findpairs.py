import sys


class OptimalMemoryGame:
    def findPairs(self, known: str) -> int:
        # Work out the answer from `known`.
        return -1


if __name__ == "__main__":
    for line in sys.stdin:
        print(OptimalMemoryGame().findPairs(line.strip()))
