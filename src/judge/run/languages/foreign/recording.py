# What the recorders for Python, gdb and lldb share. trace/record.ts describes what they print.
import json, os, re, struct

MAX_STEPS, MAX_DEPTH, MAX_ITEMS, MAX_INNER_ITEMS, MAX_TEXT = 100000, 4, 200, 40, 500
name = os.environ['STEPWISE_SOURCE']
record = os.fdopen(os.dup(1), 'w')
open('.printed', 'w').close()
printed = open('.printed', 'rb', buffering=0)
last, steps = {}, 0


def report(**fields):
    fields['output'] = printed.read().decode(errors='replace')
    record.write('\n@' + json.dumps(fields) + '\n')
    record.flush()


def report_step(line, stack, local_values, global_values, read=None):
    global steps
    changed = {}
    for scope, values in ((len(stack), local_values), (0, global_values)):
        for variable, value in values.items():
            key = '%d %s' % (scope, variable)
            if last.get(key, last) != value or type(last[key]) is not type(value): changed[key] = last[key] = value
    if read is None: read = os.lseek(0, 0, os.SEEK_CUR)
    report(line=line, call=stack[-1], depth=len(stack), locals=list(local_values), globals=list(global_values), changed=changed, read=read)
    steps += 1
    return steps < MAX_STEPS


def is_same_step(line, stack, address, before=[None, 0]):
    """A compiled line has code in several places. It is a new step only when it jumps back, as a loop does."""
    is_same = before[0] == (line, len(stack)) and address > before[1]
    before[:] = (line, len(stack)), address
    return is_same


def step_addresses(entries):
    """Of (address, line, (function, its start)), those that the student wrote. The compiler adds loops that make and destroy an array of objects."""
    source = open(name, errors='replace').read().split('\n')
    addresses, lines, cleaning = [], {}, set()
    for address, line, (function, start) in sorted(set(entries)):
        text, before = ''.join(source[line - 1:line]), lines.setdefault(start, [])
        is_cleanup = line in before[:-1] and line < max(before) and re.match(r'\s*(std::)?(string|\w+<.*>) *\w+ *\[.*\]\s*;', text)
        if is_cleanup: cleaning.add(start)
        before.append(line)
        is_added = is_cleanup or start in cleaning and text.strip() == '}' or re.match('__static_init|__tcf|_GLOBAL_|__cxx_global', function)
        if address != start and not is_added: addresses.append(address)
    return sorted(set(addresses))


def number(value):
    return value if abs(value) < 2 ** 53 else ['text', 0, str(value) if not isinstance(value, int) or value.bit_length() < 1000 else 'a huge number']


# What GCC and Clang fill a variable with until it is set.
NOT_SET = ['text', 0, '?']
UNSET = {struct.unpack(code, byte * struct.calcsize(code))[0] for code in 'iIqQd' for byte in (b'\xfe', b'\xaa')}


def compiled_number(value):
    return NOT_SET if value in UNSET else number(value)


def room(depth):
    return 0 if depth >= MAX_DEPTH else MAX_ITEMS if depth == 0 else MAX_INNER_ITEMS


def collection(kind, size, items):
    items = list(items)
    return [kind, size - len(items)] + items


def container_kind(type_name):
    name = type_name.split('<')[0].split('::')[-1]
    kinds = {'pair': 'tuple', 'tuple': 'tuple', 'queue': 'queue', 'deque': 'queue', 'priority_queue': 'queue', 'stack': 'stack'}
    return 'map' if name.endswith('map') else 'set' if name.endswith('set') else kinds.get(name, 'list')
