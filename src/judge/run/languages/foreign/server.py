# Runs a program once for each request, from an interpreter that has made its imports.
# run/server.ts describes the requests and the replies.
import atexit, gc, os, signal, sys, types

name, imports = sys.argv[1], sys.argv[2].split(',')
requests, replies = os.fdopen(os.dup(0), 'rb'), os.dup(1)
streams = [os.open('.stdin', os.O_RDONLY)]
streams += [os.open(file, os.O_WRONLY | os.O_APPEND) for file in ('.stdout', '.stderr')]
for fd, stream in enumerate(streams): os.dup2(stream, fd)
for module in imports:
    try: __import__(module)
    except Exception: pass
sys.path[0] = os.getcwd()


def run(code, args):
    for fd, stream in enumerate(streams): os.dup2(stream, fd)
    os.lseek(0, 0, 0)
    sys.stdin = sys.__stdin__ = open(0, encoding='utf-8', closefd=False)
    sys.stdout = sys.__stdout__ = open(1, 'w', encoding='utf-8', closefd=False)
    sys.argv = [name] + args
    main = sys.modules['__main__'] = types.ModuleType('__main__')
    main.__file__ = name
    status = 0
    try:
        exec(code, main.__dict__)
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException as error:
        sys.__excepthook__(type(error), error.with_traceback(error.__traceback__.tb_next), error.__traceback__)
        status = 1
    threading = sys.modules.get('threading')
    for thread in threading.enumerate() if threading else []:
        if thread is not threading.current_thread() and not thread.daemon: thread.join()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        try: stream.flush()
        except Exception: pass
    main.__dict__.clear()  # Closes the files that it has left open.
    return status & 255


def run_in_child(code, millis, output_bytes, memory_bytes, *args):
    child = os.fork()
    if child == 0:
        try:
            os.close(requests.fileno()), os.close(replies)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, int(millis) / 1000)
            signal.alarm(int(millis) // 100 + 10)
            for kind, most in ((resource.RLIMIT_FSIZE, output_bytes), (resource.RLIMIT_DATA, memory_bytes)):
                try: resource.setrlimit(kind, (int(most), int(most)))
                except (ValueError, OSError): pass
            os._exit(run(code, list(args)))
        finally:
            os._exit(1)
    status = os.waitpid(child, 0)[1]
    os.kill(0, signal.SIGTERM)
    return -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


def run_in_place(code, millis, output_bytes, memory_bytes, *args):
    """Windows cannot fork, so every module is put back as it was."""
    status = run(code, list(args))
    for module in set(sys.modules) - set(modules): del sys.modules[module]
    for variables, before in modules.values():
        if variables != before:
            for added in set(variables) - set(before): del variables[added]
            variables.update(before)
    sys.setrecursionlimit(1000)
    return status


server = sys.modules['__main__']
if hasattr(os, 'fork'):
    import resource
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    run_once = run_in_child
else:
    modules = {key: (vars(each), dict(vars(each))) for key, each in sys.modules.items() if each is not server and isinstance(each, types.ModuleType)}
    run_once = run_in_place
gc.freeze()
source = code = None
os.write(replies, b'0\n')
for request in requests:
    with open(name, 'rb') as file: text = file.read()
    if text != source:
        try: source, code = text, compile(text, name, 'exec')
        except SyntaxError: source, code = text, 'raise SyntaxError'
    os.write(replies, b'%d\n' % run_once(code, *request.decode().rstrip('\n').split('\t')))
