import sys


def faceup(card: int) -> str:
    print("faceup", card, flush=True)
    return input()


# This takes one turn and stops. Go on until every letter is won.
n = int(input())
first = faceup(1)
second = faceup(2 * n)
print("saw", first, "and", second, file=sys.stderr)
