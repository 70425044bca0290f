#!/usr/bin/env python3
"""Replays the moves on standard input. Exits with 42 for any legal solution, and else with 43.

Usage: validate.py INPUT ANSWER FEEDBACK_DIR < OUTPUT

Line ends, blanks at the end of a line, and blank lines after the last move do not matter.
"""
import codecs
import io
import os
import sys

ACCEPTED, WRONG_ANSWER = 42, 43
START, GOAL = 1, 3
PEGS = (1, 2, 3)
MOVES = {f"{source},{target}": (source, target) for source in PEGS for target in PEGS}


class Wrong(Exception):
    pass


def lines_of(stream):
    """UTF-8, unless a byte-order mark says otherwise."""
    is_wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", errors="replace")


def moves_in(lines):
    first_blank = None
    for number, line in enumerate(lines, start=1):
        text = line.rstrip(" \t\n")
        if not text:
            first_blank = first_blank or number
        elif first_blank:
            raise Wrong(f"Line {first_blank} is blank; each line should be one move, such as 1,3.")
        elif text not in MOVES:
            raise Wrong(f"Line {number} is {text[:50]!a}; it should be one move, such as 1,3.")
        else:
            yield MOVES[text]


def fault_of(pegs, source, target):
    if not pegs[source]:
        return f"Peg {source} is empty."
    disk = pegs[source][-1]
    if source == target:
        return f"Disk {disk} is already on peg {target}."
    if pegs[target] and pegs[target][-1] < disk:
        return f"Disk {disk} cannot go on the smaller disk {pegs[target][-1]}."
    return None


def replay(stack, moves):
    """Returns how many moves solved the stack, which is given top first."""
    pegs = {peg: [] for peg in PEGS}
    pegs[START] = stack[::-1]
    made = 0
    for made, (source, target) in enumerate(moves, start=1):
        fault = fault_of(pegs, source, target)
        if fault:
            raise Wrong(f"Move {made:,} ({source},{target}) is illegal. {fault}")
        pegs[target].append(pegs[source].pop())
    # Every disk came to the goal by a legal move, so those on it are in order.
    if len(pegs[GOAL]) < len(stack):
        raise Wrong(f"Unfinished: peg {GOAL} ends with {len(pegs[GOAL])} of the {len(stack)} disks.")
    return made


def main():
    input_file, _answer_file, feedback_dir = sys.argv[1:4]
    with open(input_file) as file:
        stack = [int(word) for word in file.read().split()[1:]]
    try:
        made = replay(stack, moves_in(lines_of(sys.stdin.buffer)))
        code, message = ACCEPTED, f"Solved after move {made:,}."
    except Wrong as wrong:
        code, message = WRONG_ANSWER, str(wrong)
    with open(os.path.join(feedback_dir, "judgemessage.txt"), "w") as file:
        print(message, file=file)
    return code


sys.exit(main())
