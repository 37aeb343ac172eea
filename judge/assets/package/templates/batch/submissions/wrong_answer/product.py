# Wrong when a and b share a factor.
n, a, b = map(int, input().split())
print(n // a + n // b - n // (a * b))
