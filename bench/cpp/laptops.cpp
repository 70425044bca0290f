// Dinic's algorithm over the types, with a hash map of their names.
#include <algorithm>
#include <unordered_map>
#include <vector>
#include "input.h"

constexpr int SOURCE = 0, SINK = 1, UNLIMITED = 1 << 20;

struct Arc {
  int to, room, next;
};

static std::vector<Arc> arcs;
static std::vector<int> first, untried, level, queue;

static void connect(int from, int to, int room) {
  arcs.push_back({to, room, first[from]});
  first[from] = arcs.size() - 1;
  arcs.push_back({from, 0, first[to]});
  first[to] = arcs.size() - 1;
}

static bool reachesSink() {
  level.assign(first.size(), -1);
  level[SOURCE] = 0;
  queue.assign(1, SOURCE);
  for (size_t done = 0; done < queue.size() && level[SINK] < 0; done++) {
    for (int arc = first[queue[done]]; arc >= 0; arc = arcs[arc].next) {
      if (arcs[arc].room == 0 || level[arcs[arc].to] >= 0) continue;
      level[arcs[arc].to] = level[queue[done]] + 1;
      queue.push_back(arcs[arc].to);
    }
  }
  return level[SINK] >= 0;
}

static int push(int node, int most) {
  if (node == SINK) return most;
  int sent = 0;
  for (int& arc = untried[node]; arc >= 0; arc = arcs[arc].next) {
    if (arcs[arc].room == 0 || level[arcs[arc].to] != level[node] + 1) continue;
    int amount = push(arcs[arc].to, std::min(most - sent, arcs[arc].room));
    arcs[arc].room -= amount;
    arcs[arc ^ 1].room += amount;
    if ((sent += amount) == most) break;
  }
  return sent;
}

int main() {
  Input input;
  std::unordered_map<std::string_view, int> nodes;
  nodes.reserve(4096);
  std::vector<int> outlets, laptops;
  for (int cases = input.number(); cases > 0; cases--) {
    nodes.clear();
    arcs.clear();
    first.assign(2, -1);
    auto node = [&] {
      auto [entry, isNew] = nodes.try_emplace(input.word(), first.size());
      if (isNew) first.push_back(-1);
      return entry->second;
    };
    auto tally = [&](std::vector<int>& counts) {
      int total = input.number();
      counts.assign(first.size() + total, 0);
      for (int i = 0; i < total; i++) counts[node()]++;
      return total;
    };

    tally(outlets);
    int unpowered = tally(laptops);
    for (size_t type = 2; type < first.size(); type++) {
      if (type < outlets.size() && outlets[type] > 0) connect(type, SINK, outlets[type]);
      if (laptops[type] > 0) connect(SOURCE, type, laptops[type]);
    }
    for (int adaptors = input.number(); adaptors > 0; adaptors--) {
      int from = node();
      connect(from, node(), UNLIMITED);
    }
    while (reachesSink()) {
      untried = first;
      unpowered -= push(SOURCE, UNLIMITED);
    }
    std::printf("%d\n", unpowered);
  }
}
