"""Edmonds-Karp with a node for each laptop and outlet, and an edge for each pair that fits."""
import sys
from collections import defaultdict, deque

words = iter(sys.stdin.read().split())


def reachable(start, converts):
    found = {start}
    todo = [start]
    while todo:
        for other in converts[todo.pop()]:
            if other not in found:
                found.add(other)
                todo.append(other)
    return found


def augment(edges, capacity, source, sink):
    before = [-1] * len(edges)
    before[source] = source
    waiting = deque([source])
    while waiting and before[sink] < 0:
        u = waiting.popleft()
        for v in edges[u]:
            if before[v] < 0 and capacity[u][v] > 0:
                before[v] = u
                waiting.append(v)
    v = sink
    while before[sink] >= 0 and v != source:
        capacity[before[v]][v] -= 1
        capacity[v][before[v]] += 1
        v = before[v]
    return before[sink] >= 0


def unpowered():
    outlets = [next(words) for _ in range(int(next(words)))]
    plugs = [next(words) for _ in range(int(next(words)))]
    converts = defaultdict(list)
    for _ in range(int(next(words))):
        converts[next(words)].append(next(words))

    m, n = len(plugs), len(outlets)
    source, sink = m + n, m + n + 1
    pairs = [(source, i) for i in range(m)] + [(m + j, sink) for j in range(n)]
    for i, plug in enumerate(plugs):
        fits = reachable(plug, converts)
        pairs += [(i, m + j) for j in range(n) if outlets[j] in fits]
    edges = [[] for _ in range(sink + 1)]
    capacity = [[0] * (sink + 1) for _ in edges]
    for u, v in pairs:
        edges[u].append(v)
        edges[v].append(u)
        capacity[u][v] = 1
    while augment(edges, capacity, source, sink):
        m -= 1
    return m


for _ in range(int(next(words))):
    print(unpowered())
