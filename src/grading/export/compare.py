#!/usr/bin/env python3
"""Compares outputs as the assignment's own folder did, where the default validator cannot.

Called as: compare.py INPUT ANSWER FEEDBACK_DIR MODE [FLAG...], with the output on standard input.
"""
import re
import sys

NUMBER = r"((?:(?<![\w.])-)?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)"
answer_file, feedback, mode, *flags = sys.argv[2:]


def tolerance(kind):
    names = [name for name in (f"float_{kind}_tolerance", "float_tolerance") if name in flags]
    return float(flags[flags.index(names[0]) + 1]) if names else None


def same_number(got, wanted):
    absolute, relative = tolerance("absolute"), tolerance("relative")
    if absolute is None and relative is None:
        return got == wanted or (mode == "numbers" and float(got) == float(wanted) and abs(float(got)) < 2**53)
    return abs(float(got) - float(wanted)) <= max(absolute or 0, (relative or 0) * abs(float(wanted)))


def same(got, wanted):
    # Splitting leaves the numbers at the odd places, and the text between them at the even ones.
    ours, theirs = re.split(NUMBER, got), re.split(NUMBER, wanted)
    return (
        len(ours) == len(theirs)
        and (mode == "numbers" or ours[::2] == theirs[::2])
        and all(map(same_number, ours[1::2], theirs[1::2]))
    )


def normal(data):
    text = data.decode(errors="replace").replace("\r\n", "\n")
    text = text if "case_sensitive" in flags else text.lower()
    lines = text.rstrip().split("\n")
    if mode == "any-order":
        return "\n".join(sorted(" ".join(line.split()) for line in lines if line.strip()))
    if mode == "lines":
        return "\n".join(line.rstrip() for line in lines)
    return " ".join(text.split()) if mode == "words" else text


with open(answer_file, "rb") as answer:
    if same(normal(sys.stdin.buffer.read()), normal(answer.read())):
        sys.exit(42)
with open(f"{feedback}/judgemessage.txt", "w") as message:
    message.write(f"The output differs from the answer (compare: {mode}).\n")
sys.exit(43)
