"""Plain Edmonds-Karp on an adjacency list, with a node for each type."""
from collections import defaultdict, deque

SOURCE, SINK = "<source>", "<sink>"
UNLIMITED = 10**9


def read_list():
    return [input().strip() for _ in range(int(input()))]


def max_flow(room):
    flow = 0
    while True:
        parent = {SOURCE: None}
        queue = deque([SOURCE])
        while queue and SINK not in parent:
            node = queue.popleft()
            for other, left in room[node].items():
                if left > 0 and other not in parent:
                    parent[other] = node
                    queue.append(other)
        if SINK not in parent:
            return flow
        node = SINK
        while node != SOURCE:
            room[parent[node]][node] -= 1
            room[node][parent[node]] += 1
            node = parent[node]
        flow += 1


def network(outlets, plugs, adaptors):
    room = defaultdict(lambda: defaultdict(int))
    for outlet in outlets:
        room[outlet][SINK] += 1
    for plug in plugs:
        room[SOURCE][plug] += 1
    for a, b in adaptors:
        room[a][b] = UNLIMITED
    return room


for case in range(int(input())):
    outlets, plugs = read_list(), read_list()
    adaptors = [line.split() for line in read_list()]
    print(len(plugs) - max_flow(network(outlets, plugs, adaptors)))
