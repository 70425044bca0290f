#!/usr/bin/env python3
"""Exits with 42 if standard input is a UN Laptops input in the strict format, and else with 43."""
import re
import sys

VALID, INVALID = 42, 43
COUNT = rb"[1-9][0-9]{0,8}"
TYPE = rb"[A-Za-z0-9]{1,25}"
# For each list of a case: what it holds, how many at most, and the form of a line.
LISTS = [
    ("outlets", 500, TYPE, "one type"),
    ("laptops", 500, TYPE, "one type"),
    ("adaptors", 1000, TYPE + b" " + TYPE, "two types with a space between them"),
]


def require(condition, message):
    if not condition:
        print(message, file=sys.stderr)
        sys.exit(INVALID)


class Lines:
    def __init__(self, data):
        *self.lines, unended = data.split(b"\n")
        require(not unended, "The last line does not end with LF.")
        self.taken = 0

    def take(self, pattern, expected):
        require(self.taken < len(self.lines), f"The input ends where it needs {expected}.")
        line = self.lines[self.taken]
        self.taken += 1
        require(re.fullmatch(pattern, line), f"Line {self.taken} must be {expected}.")
        return line

    def take_count(self, noun):
        return int(self.take(COUNT, f"the number of {noun}, 1 or more"))

    def end(self):
        require(self.taken == len(self.lines), f"Line {self.taken + 1} follows the last case.")


lines = Lines(sys.stdin.buffer.read())
for _ in range(lines.take_count("cases")):
    for noun, most, pattern, expected in LISTS:
        count = lines.take_count(noun)
        require(count <= most, f"Line {lines.taken}: a case has at most {most} {noun}.")
        for _ in range(count):
            lines.take(pattern, f"{expected} (a type is 1 to 25 letters and digits)")
lines.end()
sys.exit(VALID)
