#!/usr/bin/env python3
"""Exits with 42 if standard input is a Peg Removal input in the strict format, and else with 43."""
import re
import sys

VALID, INVALID = 42, 43


def require(condition, message):
    if not condition:
        print(message, file=sys.stderr)
        sys.exit(INVALID)


*lines, unended = sys.stdin.buffer.read().split(b"\n")
require(not unended, "The last line does not end with LF.")
require(len(lines) >= 2, "There must be a count and at least one board.")

count, *boards = lines
for number, board in enumerate(boards, start=2):
    require(re.fullmatch(rb"[o-]{12}", board), f"Line {number} must be 12 characters, each o or -.")
require(count == b"%d" % len(boards), f"Line 1 must be the number of boards, {len(boards)}.")
sys.exit(VALID)
