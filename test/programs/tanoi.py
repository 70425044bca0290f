"""The plain method: clear the smaller loose disks onto peg 2, lift the next to peg 3, then gather."""
import sys

sys.setrecursionlimit(5000)
count = int(input())
stack = [int(input()) for _ in range(count)]
peg_of = {}


def move(disk, source, target):
    print(f"{source},{target}")
    peg_of[disk] = target


def gather(largest, target):
    if largest == 0:
        return
    source = peg_of.get(largest, target)
    if source != target:
        gather(largest - 1, 6 - source - target)
        move(largest, source, target)
    gather(largest - 1, target)


for disk in stack:
    gather(disk - 1, 2)
    move(disk, 1, 3)
gather(count, 3)
