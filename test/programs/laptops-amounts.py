"""Ford-Fulkerson on a table of the types, depth first, pushing as many laptops as a path takes."""
import sys

sys.setrecursionlimit(9000)
words = sys.stdin.read().split()[::-1]


def find_path(node, room, came_from):
    for other in room[node]:
        if room[node][other] > 0 and other not in came_from:
            came_from[other] = node
            if other == 1 or find_path(other, room, came_from):
                return True
    return False


def solve():
    ids, room = {}, [{}, {}]

    def read_type():
        name = words.pop()
        if name not in ids:
            ids[name] = len(room)
            room.append({})
        return ids[name]

    def widen(start, end, amount):
        room[start][end] = room[start].get(end, 0) + amount
        room[end].setdefault(start, 0)

    for _ in range(int(words.pop())):
        widen(read_type(), 1, 1)
    waiting = int(words.pop())
    for _ in range(waiting):
        widen(0, read_type(), 1)
    for _ in range(int(words.pop())):
        widen(read_type(), read_type(), 500)
    while True:
        came_from = {0: 0}
        if not find_path(0, room, came_from):
            return waiting
        path, node = [], 1
        while node != 0:
            path.append((came_from[node], node))
            node = came_from[node]
        amount = min(room[start][end] for start, end in path)
        for start, end in path:
            room[start][end] -= amount
            room[end][start] += amount
        waiting -= amount


for _ in range(int(words.pop())):
    print(solve())
