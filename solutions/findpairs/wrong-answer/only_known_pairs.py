# Counts the pairs that it has seen, and never turns up a hidden card.
import sys


def find_pairs(known):
    return sum(known.count(letter) == 2 for letter in set(known) - {"-"})


for line in sys.stdin:
    print(find_pairs(line.strip()), flush=True)
