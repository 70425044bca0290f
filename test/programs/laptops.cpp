// Dinic's algorithm over the types, in arrays of fixed size.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <map>
#include <string>

const int NODES = 3010, EDGES = 4010, PLENTY = 1000000;
int first[NODES], level[NODES], cursor[NODES], queue[NODES];
int head[EDGES], after[EDGES], room[EDGES], edges;
std::map<std::string, int> ids;

int readType() {
  char name[32];
  scanf("%s", name);
  return ids.emplace(name, ids.size() + 2).first->second;
}

void addArc(int from, int to, int capacity) {
  head[edges] = to;
  room[edges] = capacity;
  after[edges] = first[from];
  first[from] = edges++;
}

void addEdge(int from, int to, int capacity) {
  addArc(from, to, capacity);
  addArc(to, from, 0);
}

bool findLevels() {
  memset(level, -1, sizeof level);
  int size = 0;
  level[queue[size++] = 0] = 0;
  for (int done = 0; done < size; done++) {
    for (int e = first[queue[done]]; e >= 0; e = after[e]) {
      if (room[e] > 0 && level[head[e]] < 0) level[queue[size++] = head[e]] = level[queue[done]] + 1;
    }
  }
  return level[1] >= 0;
}

int push(int node, int most) {
  if (node == 1) return most;
  for (int &e = cursor[node]; e >= 0; e = after[e]) {
    if (room[e] == 0 || level[head[e]] != level[node] + 1) continue;
    int pushed = push(head[e], std::min(most, room[e]));
    room[e] -= pushed;
    room[e ^ 1] += pushed;
    if (pushed > 0) return pushed;
  }
  return 0;
}

int main() {
  int cases, n, m, k;
  scanf("%d", &cases);
  while (cases--) {
    ids.clear();
    edges = 0;
    memset(first, -1, sizeof first);
    scanf("%d", &n);
    for (int i = 0; i < n; i++) addEdge(readType(), 1, 1);
    scanf("%d", &m);
    for (int i = 0; i < m; i++) addEdge(0, readType(), 1);
    scanf("%d", &k);
    for (int i = 0; i < k; i++) {
      int a = readType(), b = readType();
      addEdge(a, b, PLENTY);
    }
    int flow = 0;
    while (findLevels()) {
      memcpy(cursor, first, sizeof first);
      while (int pushed = push(0, PLENTY)) flow += pushed;
    }
    printf("%d\n", m - flow);
  }
}
