# Your program adds up the good days and skips the others, but a stretch may not have gaps.
n = int(input())
profits = list(map(int, input().split()))
print(sum(profit for profit in profits if profit > 0) or max(profits))
