#!/usr/bin/env python3
"""Exits with 42 if standard input is a Hower of Tanoi input in the strict format, and else with 43."""
import sys

VALID, INVALID = 42, 43
MAX_DISKS = 999


def require(condition, message):
    if not condition:
        print(message, file=sys.stderr)
        sys.exit(INVALID)


data = sys.stdin.buffer.read()
# The 1998 contest ended every line with CR.
*lines, unended = data.split(b"\n" if b"\n" in data else b"\r")
require(not unended, "The last line has no line end.")
require(1 <= len(lines) - 1 <= MAX_DISKS, f"There must be a count and 1 to {MAX_DISKS} disks.")

count, *disks = lines
require(count == b"%d" % len(disks), f"Line 1 must be the number of disks, {len(disks)}.")
unseen = {b"%d" % size for size in range(1, len(disks) + 1)}
for number, disk in enumerate(disks, start=2):
    require(disk in unseen, f"Line {number} must be a new size from 1 to {len(disks)}.")
    unseen.remove(disk)
sys.exit(VALID)
