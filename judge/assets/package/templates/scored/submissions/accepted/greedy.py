# Takes what has the most value for its weight, for as long as it fits.
count, room = map(int, input().split())
things = [(*map(int, input().split()), number) for number in range(1, count + 1)]
packed = []
for weight, _, number in sorted(things, key=lambda thing: thing[0] / thing[1]):
    if weight <= room:
        room -= weight
        packed.append(number)
print(len(packed), *packed, sep="\n")
