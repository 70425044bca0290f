"""Kuhn's matching, with the types that each laptop reaches found by relaxing the adaptors."""
import sys

sys.setrecursionlimit(9000)


def read_list():
    return [input().split() for _ in range(int(input()))]


def reach(plug, onward):
    found, fresh = {plug}, {plug}
    while fresh:
        fresh = {b for a in fresh for b in onward.get(a, [])} - found
        found |= fresh
    return found


def place(laptop, options, user, tried):
    for outlet in options[laptop]:
        if outlet not in user:
            user[outlet] = laptop
            return True
    for outlet in options[laptop]:
        if outlet not in tried:
            tried.add(outlet)
            if place(user[outlet], options, user, tried):
                user[outlet] = laptop
                return True
    return False


for case in range(int(input())):
    outlets = [line[0] for line in read_list()]
    plugs = [line[0] for line in read_list()]
    onward = {}
    for a, b in read_list():
        onward.setdefault(a, []).append(b)
    options = []
    for plug in plugs:
        fits = reach(plug, onward)
        options.append([at for at, outlet in enumerate(outlets) if outlet in fits])
    user = {}
    for laptop in range(len(plugs)):
        place(laptop, options, user, set())
    print(len(plugs) - len(user))
