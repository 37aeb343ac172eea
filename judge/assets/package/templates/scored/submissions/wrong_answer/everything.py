count = int(input().split()[0])
print(count, *range(1, count + 1), sep="\n")
