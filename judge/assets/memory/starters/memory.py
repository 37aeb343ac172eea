
def faceup(card: int) -> int:
    print("faceup", card, flush=True)
    return int(input())


def matched(first: int, second: int) -> None:
    print("matched", first, second, flush=True)


# This takes one turn and stops. Go on until every pair is claimed.
n = int(input())
first = faceup(1)
second = faceup(2 * n)
if first == second:
    matched(1, 2 * n)
