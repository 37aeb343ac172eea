# Takes one unseen letter to be safe, even when its cards hide among other cards' mates.
import sys


def find_pairs(known):
    counts = [known.count(letter) for letter in set(known) - {"-"}]
    total, twice, once = len(known) // 2, counts.count(2), counts.count(1)
    never = total - twice - once
    return total if never <= 1 else twice


for line in sys.stdin:
    print(find_pairs(line.strip()), flush=True)
