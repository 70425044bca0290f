# A brute force, which tries every stretch. It is too slow to hand in.
n = int(input())
profits = list(map(int, input().split()))
print(max(sum(profits[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
