n = int(input())
best = running = 0
for profit in map(int, input().split()):
    running += profit
    if running < 0:
        running = 0
    if running > best:
        best = running
print(best)
