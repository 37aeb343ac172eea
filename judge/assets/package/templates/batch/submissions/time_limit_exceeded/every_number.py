n, a, b = map(int, input().split())
print(sum(number % a == 0 or number % b == 0 for number in range(1, n + 1)))
