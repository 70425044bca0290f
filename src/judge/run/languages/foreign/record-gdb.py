# Records a compiled program in gdb. It follows recording.py in one script.
import gdb, itertools
codes = {(1, True): 'b', (2, True): 'h', (4, True): 'i', (8, True): 'q', (1, False): 'B', (2, False): 'H', (4, False): 'I', (8, False): 'Q'}

def is_vector(kind):
    return (kind.tag or '').startswith('std::vector<') and not kind.tag.startswith('std::vector<bool')

def sequence(address, kind, size, depth):
    """Numbers and vectors are read straight from memory, as each gdb.Value is slow."""
    kind, count = kind.strip_typedefs(), min(size, room(depth))
    if size < 0 or size > 1 << 30: raise gdb.error('not set yet')
    def memory(length): return memoryview(bytes(gdb.selected_inferior().read_memory(address, length)) if length else b'')
    if kind.name == 'char': return bytes(memory(min(size, MAX_TEXT))).split(b'\0')[0].split(b'\xfe')[0].decode(errors='replace')
    if kind.code == gdb.TYPE_CODE_INT and kind.sizeof <= 8:
        return collection('list', size, map(compiled_number, memory(count * kind.sizeof).cast(codes[kind.sizeof, 'unsigned' not in kind.name])))
    if is_vector(kind):
        inner, ends = kind.template_argument(0), memory(count * kind.sizeof).cast('P').tolist()
        return collection('list', size, (sequence(start, inner, (end - start) // inner.sizeof, depth + 1) if end != start else ['list', 0] for start, end in zip(ends[::3], ends[1::3])))
    if kind.code == gdb.TYPE_CODE_ARRAY:
        return collection('list', size, (sequence(address + at * kind.sizeof, kind.target(), kind.range()[1] + 1, depth + 1) for at in range(min(count, MAX_INNER_ITEMS))))
    first = gdb.Value(address).cast(kind.pointer())
    return collection('list', size, (shown(first[at], depth + 1) for at in range(min(count, MAX_INNER_ITEMS))))

def shown(value, depth=0):
    kind = value.type.strip_typedefs()
    if kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF): return shown(value.referenced_value(), depth)
    if kind.code == gdb.TYPE_CODE_BOOL: return bool(value) if int(value) in (0, 1) else NOT_SET
    if kind.code == gdb.TYPE_CODE_INT: return compiled_number(int(value)) if kind.name != 'char' else NOT_SET if int(value) & 255 == 0xfe else chr(int(value) & 255)
    if kind.code == gdb.TYPE_CODE_FLT: return compiled_number(float('%.7g' % float(value)) if kind.sizeof == 4 else float(value))
    if kind.code == gdb.TYPE_CODE_ARRAY: return sequence(int(value.address), kind.target(), kind.range()[1] + 1, depth)
    if kind.code == gdb.TYPE_CODE_PTR:
        target = kind.target().strip_typedefs()
        if int(value) == 0: return None
        if target.name == 'char': return sequence(int(value), target, 60, depth)
        return shown(value.dereference(), depth) if target.code == gdb.TYPE_CODE_STRUCT and depth < MAX_DEPTH else ['text', 0, 'a pointer']
    if kind.code != gdb.TYPE_CODE_STRUCT: return ['text', 0, str(value)[:40]]
    tag = kind.tag or ''
    if is_vector(kind): return sequence(int(value.address), kind, 1, depth - 1)[2]
    if tag.split('<')[0].endswith('basic_string'):
        return sequence(int(value['_M_dataplus']['_M_p']), kind.template_argument(0), int(value['_M_string_length']), depth)
    if tag.startswith('std::pair<'): return ['tuple', 0, shown(value['first'], depth + 1), shown(value['second'], depth + 1)]
    if not tag.startswith('std::'):
        fields = [field.name for field in kind.fields() if field.name and hasattr(field, 'bitpos') and not field.is_base_class and not field.artificial]
        return collection('object', len(fields), (['tuple', 0, field, shown(value[field], depth + 1)] for field in fields[:room(depth)]))
    printer = gdb.default_visualizer(value)
    if not hasattr(printer, 'children'): return ['text', 0, tag.split('<')[0]]
    label = container_kind(tag)
    width = 2 if label == 'map' else 1
    children = [child for _, child in itertools.islice(printer.children(), width * (room(depth) + 1))]
    items = [shown(child, depth + 1) if isinstance(child, gdb.Value) else bool(child) for child in children[:width * room(depth)]]
    if label == 'map': items = [['tuple', 0, *pair] for pair in zip(items[::2], items[1::2])]
    return collection(label, len(children) // width, items)

def variables(symbols, frame):
    values = {}
    for symbol in symbols:
        try: values[symbol.name] = shown(symbol.value(frame))
        except (gdb.error, RuntimeError, TypeError): pass
    return values

def is_own(frame):
    table = frame.find_sal().symtab
    return table is not None and table.filename.endswith(name)

def function_at(address):
    block = gdb.block_for_pc(address)
    while block and not block.function: block = block.superblock
    return (block.function.name, block.start) if block else ('', 0)

class Step(gdb.Breakpoint):
    def stop(self):
        frame = gdb.selected_frame()
        line, block, symbols, stack = frame.find_sal().line, frame.block(), [], []
        outer = frame
        while outer:
            if is_own(outer): stack.insert(0, (outer.name() or '').split('(')[0].split('<')[0])
            outer = outer.older()
        if stack[0] != 'main' or is_same_step(line, stack, frame.pc()): return False
        while not block.is_static and not block.is_global:
            symbols = [each for each in block if each.is_argument or each.is_variable and (each.line < line or each.line == line and not block.function and frame.pc() > block.start)] + symbols
            block = block.superblock
        own = variables([each for each in symbols if not each.name.startswith('__')], frame)
        return not report_step(line, stack, own, variables(shared, frame))

for setting in ('startup-with-shell off', 'disable-randomization off', 'breakpoint always-inserted on', 'print thread-events off', 'debuginfod enabled off'):
    try: gdb.execute('set ' + setting)
    except gdb.error: pass
# Addresses are known only once the program is loaded.
gdb.execute('starti')
main = gdb.lookup_global_symbol('main').symtab
shared = [each for block in (main.global_block(), main.static_block()) for each in block
          if each.is_variable and each.symtab.filename.endswith(name) and not each.name.startswith(('_', 'std::'))]
for address in step_addresses((entry.pc, entry.line, function_at(entry.pc)) for entry in main.linetable() if entry.line > 0):
    if gdb.find_pc_line(address).symtab.filename.endswith(name): Step('*%d' % address, internal=True)
signals = []
gdb.events.stop.connect(lambda event: signals.append(getattr(event, 'stop_signal', None)))
gdb.execute('continue')
report(**({'crash': signals[-1]} if signals and signals[-1] else {}))
