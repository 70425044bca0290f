# Records a compiled program in lldb. It follows recording.py in one script.
import lldb

def shown(value, depth=0):
    kind = value.GetType().GetCanonicalType()
    if kind.IsReferenceType(): return shown(value.Dereference(), depth)
    basic, flags, label = kind.GetBasicType(), kind.GetTypeFlags(), kind.GetName()
    if basic == lldb.eBasicTypeBool: return value.GetValueAsUnsigned() != 0
    if basic == lldb.eBasicTypeChar: return chr(value.GetValueAsUnsigned() & 255)
    if flags & lldb.eTypeIsInteger: return compiled_number(value.GetValueAsSigned() if flags & lldb.eTypeIsSigned else value.GetValueAsUnsigned())
    if flags & lldb.eTypeIsFloat: return compiled_number(float(value.GetValue() or 'nan'))
    if (value.GetSummary() or '').startswith('"'): return value.GetSummary().strip('"')[:MAX_TEXT]
    if kind.IsPointerType(): return ['text', 0, 'a pointer'] if value.GetValueAsUnsigned() else None
    if value.GetChildMemberWithName('c').IsValid() and label.startswith('std::'): return [container_kind(label)] + shown(value.GetChildMemberWithName('c'), depth)[1:]
    children = [value.GetChildAtIndex(at) for at in range(value.GetNumChildren(room(depth) or 1) if room(depth) else 0)]
    if kind.IsArrayType() or label.startswith('std::'):
        return collection(container_kind(label), value.GetNumChildren(1 << 20), (shown(each, depth + 1) for each in children))
    return collection('object', len(children), (['tuple', 0, each.GetName(), shown(each, depth + 1)] for each in children))

debugger, error = lldb.debugger, lldb.SBError()
debugger.SetAsync(False)
target = debugger.GetSelectedTarget()
unit = target.FindFunctions('main')[0].GetCompileUnit()
starts = [entry.GetStartAddress() for entry in unit if entry.GetLine() and entry.GetFileSpec().GetFilename() == name]
for address in step_addresses((each.GetFileAddress(), each.GetLineEntry().GetLine(), (each.GetFunction().GetName() or '', each.GetFunction().GetStartAddress().GetFileAddress())) for each in starts if each.GetFunction()):
    target.BreakpointCreateBySBAddress(target.ResolveFileAddress(address))
launch = target.GetLaunchInfo()
launch.SetLaunchFlags(launch.GetLaunchFlags() & ~lldb.eLaunchFlagDisableASLR)
launch.AddOpenFileAction(0, '.input', True, False)
launch.SetWorkingDirectory(os.getcwd())
process, read, size = target.Launch(launch, error), 0, len(open('.input', 'rb').read().rstrip())
while process.GetState() == lldb.eStateStopped:
    thread = process.GetSelectedThread()
    if thread.GetStopReason() != lldb.eStopReasonBreakpoint:
        report(crash=thread.GetStopDescription(60))
        break
    frame = thread.GetFrameAtIndex(0)
    line = frame.GetLineEntry().GetLine()
    stack = [(each.GetFunctionName() or '').split('(')[0] for each in thread if each.GetLineEntry().GetFileSpec().GetFilename() == name][::-1]
    if stack[0] == 'main' and not is_same_step(line, stack, frame.GetPC()):
        own = [each for each in frame.GetVariables(True, True, False, True) if each.GetDeclaration().GetLine() <= line and not each.GetName().startswith('__')]
        shared = [each for each in frame.GetVariables(False, False, True, True) if each.GetDeclaration().GetFileSpec().GetFilename() == name]
        values = [{each.GetName().lstrip(':'): shown(each) for each in some} for some in (own, shared)]
        # The program has opened the input for itself, so only it knows how far it has read.
        if read < size: read = frame.EvaluateExpression('(long)lseek(0, 0L, 1)').GetValueAsSigned()
        if not report_step(line, stack, *values, read): break
    process.Continue()
else:
    report()
process.Kill()
