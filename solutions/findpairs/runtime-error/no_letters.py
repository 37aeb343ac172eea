# Crashes on a row in which no card has been seen.
import sys


def find_pairs(known):
    counts = [known.count(letter) for letter in set(known) - {"-"}]
    total, twice, once = len(known) // 2, counts.count(2), counts.count(1)
    if min(counts) == 2 and total - twice == 1:
        return total
    return total if twice + once == total else twice


for line in sys.stdin:
    print(find_pairs(line.strip()), flush=True)
