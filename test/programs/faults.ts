/*
 * Faults that only some tests of a suite catch, or whose verdict is not a wrong answer, each put into
 * a right program of this folder. The shrunk input has at most `lines` lines, and matches `shows` if
 * there is one. The faults that have a diagnosis are in diagnosed.ts.
 */
export const faults = {
  'peg.py': {
    'leaves a peg on an empty board': {
      changes: [['return best', 'return max(best, 1)']],
      lines: 2,
      shows: /^1\n-{12}\n$/,
    },
    'labels its answers': {
      changes: [['print(', 'print(f"Case #{case + 1}:", ']],
      verdict: 'wrong layout',
      lines: 2,
    },
  },

  'peg.cpp': {
    'keeps its memo between cases': { changes: [['seen.reset();', '']], lines: 3, shows: /^2\n/ },
  },

  'laptops.py': {
    'names the source and sink s and t': {
      changes: [['"<source>", "<sink>"', '"s", "t"']],
      limits: { seconds: 2, outputMiB: 64 },
      verdict: 'time limit',
      lines: 8,
      shows: /\b[st]\b/,
    },
    'has one laptop of each type': {
      changes: [['room[SOURCE][plug] += 1', 'room[SOURCE][plug] = 1']],
      lines: 9,
    },
    'cuts names short': {
      changes: [['input().strip()', '" ".join(name[:24] for name in input().split())']],
      lines: 7,
      shows: /\w{25}/,
    },
    'has room for 2,500 types': {
      changes: [
        [
          '    return room',
          '    numbers = [0] * 2500\n    for number, _ in enumerate(set(outlets + plugs + sum(adaptors, []))):\n        numbers[number] = number\n    return room',
        ],
      ],
      verdict: 'runtime error',
      lines: 2004,
    },
  },

  'laptops-pairs.py': {
    'recurses along a chain': {
      changes: [
        [
          'def reachable(start, converts):\n    found = {start}',
          'def reachable(start, converts, found):\n    found.add(start)',
        ],
        ['todo.append(other)', 'reachable(other, converts, found)'],
        ['(plug, converts)', '(plug, converts, set())'],
      ],
      verdict: 'runtime error',
      lines: 1007,
    },
  },

  'laptops.java': {},

  'tanoi.py': {
    'prints arrows': {
      changes: [['{source},{target}', '{source} -> {target}']],
      verdict: 'wrong layout',
      lines: 2,
    },
    'never stops moving': {
      changes: [
        [
          'gather(count, 3)',
          'while count > 2:\n    print("3,1\\n1,3\\n" * 1000)\ngather(count, 3)',
        ],
      ],
      verdict: 'output limit',
      lines: 4,
    },
  },

  'tanoi.cs': {
    'has room for 64 disks': {
      changes: [['new int[count + 1]', 'new int[65]']],
      verdict: 'runtime error',
      lines: 66,
    },
  },
};
