/*
 * Wrong programs, each a right one of this folder with a fault put in. `verdict` is a wrong answer
 * unless given. The shrunk input has at most `lines` lines, and matches `shows` if there is one.
 */
const shortLimits = { seconds: 2, outputMiB: 64 };

export const faults = {
  'peg.py': {
    'never undoes a move': {
      changes: [['board[start], board[over], board[end] = "oo-"', 'pass']],
      lines: 2,
    },
    'takes the first jump that it sees': {
      changes: [['best = min(best, fewest(board))', 'return fewest(board)']],
      lines: 2,
    },
    'jumps only to the right': { changes: [['(1, -1)', '(1,)']], lines: 2 },
    'wraps round the left end': { changes: [['0 <= end < 12', 'end < 12']], lines: 2 },
    'runs off the right end': {
      changes: [['0 <= end < 12', '0 <= end <= 12']],
      verdict: 'runtime error',
      lines: 2,
      shows: /^1\n-{12}\n$/,
    },
    'never lands in the last hole': { changes: [['0 <= end < 12', '0 <= end < 11']], lines: 2 },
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
    'loops for ever on a full board': {
      changes: [['    return best', '    while best == 12:\n        pass\n    return best']],
      limits: shortLimits,
      verdict: 'time limit',
      lines: 2,
      shows: /o{12}/,
    },
  },

  'peg.cpp': {
    'keeps its memo between cases': { changes: [['seen.reset();', '']], lines: 3, shows: /^2\n/ },
  },

  'laptops.py': {
    'names the source and sink s and t': {
      changes: [['"<source>", "<sink>"', '"s", "t"']],
      limits: shortLimits,
      verdict: 'time limit',
      lines: 8,
      shows: /\b[st]\b/,
    },
    'has one outlet of each type': {
      changes: [['room[outlet][SINK] += 1', 'room[outlet][SINK] = 1']],
      lines: 9,
    },
    'has one laptop of each type': {
      changes: [['room[SOURCE][plug] += 1', 'room[SOURCE][plug] = 1']],
      lines: 9,
    },
    'reverses adaptors': { changes: [['room[a][b] =', 'room[b][a] =']], lines: 7 },
    'uses adaptors both ways': {
      changes: [['room[a][b] =', 'room[a][b] = room[b][a] =']],
      lines: 7,
    },
    'has one of each adaptor': { changes: [['10**9', '1']], lines: 9 },
    'has a hundred of each adaptor': { changes: [['10**9', '100']], lines: 207 },
    'never takes flow back': { changes: [['room[node][parent[node]] += 1', 'pass']], lines: 11 },
    'ignores letter case': { changes: [['input().strip()', 'input().strip().lower()']], lines: 7 },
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
    'counts the powered laptops': { changes: [['len(plugs) - ', '']], lines: 7 },
  },

  'laptops-pairs.py': {
    'does not chain adaptors': { changes: [['todo.append(other)', 'pass']], lines: 8 },
    'keeps adaptors between cases': {
      changes: [
        ['    converts = defaultdict(list)\n', ''],
        ['\nwords =', '\nconverts = defaultdict(list)\nwords ='],
      ],
      lines: 13,
      shows: /^2\n/,
    },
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

  'laptops.java': {
    'matches greedily': { changes: [[' || place(user[outlet], tried)', '']], lines: 11 },
  },

  'tanoi.py': {
    'reads the stack bottom first': { changes: [['in stack:', 'in reversed(stack):']], lines: 3 },
    'takes the stack to be sorted': { changes: [['in stack:', 'in sorted(stack):']], lines: 3 },
    'forgets the final gathering': { changes: [['gather(count, 3)', '']], lines: 3 },
    'counts pegs from 0': {
      changes: [['{source},{target}', '{source - 1},{target - 1}']],
      lines: 2,
    },
    'prints arrows': {
      changes: [['{source},{target}', '{source} -> {target}']],
      verdict: 'wrong layout',
      lines: 2,
    },
    'runs out of stack': {
      changes: [['sys.setrecursionlimit(5000)', '']],
      verdict: 'runtime error',
      lines: 1000,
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
