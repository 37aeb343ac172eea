# Numbers the cards from 0, and the judge numbers them from 1.


def faceup(card):
    print(f"faceup {card}", flush=True)
    return int(input())


pairs = int(input())
values = [faceup(card) for card in range(2 * pairs)]
