from math import gcd

n, a, b = map(int, input().split())
print(n // a + n // b - n // (a * b // gcd(a, b)))
