# Answers findPairs line by line, from the letters seen twice, once and never.
import sys


def find_pairs(known):
    counts = [known.count(letter) for letter in set(known) - {"-"}]
    total, twice, once = len(known) // 2, counts.count(2), counts.count(1)
    never = total - twice - once
    return total if never == 0 or (never == 1 and once == 0) else twice


for line in sys.stdin:
    print(find_pairs(line.strip()), flush=True)
