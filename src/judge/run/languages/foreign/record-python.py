# Records a Python program with sys.settrace. It follows recording.py in one script.
import io, sys
from itertools import islice
import collections, threading, types
kinds = [(list, 'list'), (tuple, 'tuple'), (set, 'set'), (frozenset, 'set'), (collections.deque, 'queue'), (bytearray, 'list')]
hidden = (types.ModuleType, types.FunctionType, types.BuiltinFunctionType, types.MethodType, type)

def shown(value, depth=0):
    # Only the built-in types' own methods are called, so none of the program's code runs.
    kind = type(value)
    if value is None or kind is bool: return value
    if kind is int or kind is float: return number(value)
    if kind is str: return value[:MAX_TEXT]
    if issubclass(kind, dict):
        pairs = islice(dict.items(value), room(depth))
        return collection('map', dict.__len__(value), (['tuple', 0, shown(a, depth + 1), shown(b, depth + 1)] for a, b in pairs))
    for base, label in kinds:
        if issubclass(kind, base):
            return collection(label, base.__len__(value), (shown(each, depth + 1) for each in islice(base.__iter__(value), room(depth))))
    if kind.__module__ != '__main__': return ['text', 0, kind.__name__]
    try: fields = object.__getattribute__(value, '__dict__')
    except AttributeError: fields = {}
    return ['object'] + shown(fields, depth)[1:]

def variables(values):
    return {key: shown(value) for key, value in list(values.items())
            if key[0] not in '_.' and not issubclass(type(value), hidden) and type(value).__module__ != 'functools'}

def trace(frame, event, _):
    if event == 'call' and (frame.f_code.co_filename != name or frame.f_code.co_name[0] == '<' and frame.f_code is not code): return None
    if event == 'line' or event == 'return' and frame.f_code is code:
        stack, outer = [], frame
        while outer:
            if outer.f_code.co_filename == name: stack.insert(0, outer.f_code.co_name)
            outer = outer.f_back
        own = {} if frame.f_locals is frame.f_globals else variables(frame.f_locals)
        if event == 'return' and trace.raised: return trace
        if not report_step(frame.f_lineno if event == 'line' else 0, stack, own, variables(frame.f_globals)): os._exit(0)
    trace.raised = event == 'exception' or trace.raised and event == 'return'
    return trace

class Lines(io.FileIO):
    """Hands out one line at a time, so that the file's position says how much has been read."""
    def readinto(self, buffer):
        count = io.FileIO.readinto(self, buffer)
        end = bytes(buffer[:count]).find(b'\n') + 1 or count
        self.seek(end - count, os.SEEK_CUR)
        return end

code = compile(open(name, 'rb').read(), name, 'exec')
os.dup2(os.open('.printed', os.O_WRONLY | os.O_APPEND), 1)
sys.stdin = io.TextIOWrapper(io.BufferedReader(Lines(0, closefd=False)), 'utf-8')
sys.stdout = io.TextIOWrapper(io.FileIO(1, 'w', closefd=False), 'utf-8', write_through=True)
trace.raised = False
main = types.ModuleType('__main__')
threading.settrace(trace)
sys.settrace(trace)
try: exec(code, main.__dict__)
except SystemExit: pass
except BaseException as error:
    sys.settrace(None)
    report(crash=type(error).__name__)
    os._exit(0)
sys.settrace(None)
for thread in threading.enumerate():
    if thread is not threading.current_thread(): thread.join()
report()
