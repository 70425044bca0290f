package stepwise;

import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;

/** Records a Java program through JDI. trace/record.ts describes what it prints. */
public class Recorder {
  static final int MAX_STEPS = 100000;
  static final Map<String, String> last = new HashMap<>();
  static final List<ReferenceType> own = new ArrayList<>();
  static InputStream printed;

  /** Its arguments are the source's name, the main class, and the class path. */
  public static void main(String[] args) throws Exception {
    Files.write(Paths.get(".printed"), new byte[0]);
    printed = new FileInputStream(".printed");
    LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
    Map<String, Connector.Argument> launch = connector.defaultArguments();
    launch.get("main").setValue("stepwise.Recorder$Subject " + args[1]);
    launch.get("options").setValue("-XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx512m -cp \"" + args[2] + "\"");
    VirtualMachine machine = connector.launch(launch);
    EventRequestManager requests = machine.eventRequestManager();
    ClassPrepareRequest loading = requests.createClassPrepareRequest();
    for (String pattern : "java.* javax.* jdk.* sun.* com.sun.* stepwise.*".split(" ")) loading.addClassExclusionFilter(pattern);
    loading.enable();
    try {
      for (int steps = 0; steps < MAX_STEPS; ) {
        EventSet events = machine.eventQueue().remove();
        for (Event event : events) {
          if (event instanceof ClassPrepareEvent) watch(((ClassPrepareEvent) event).referenceType(), args[0], requests);
          if (event instanceof BreakpointEvent && ++steps > 0) reportStep(((BreakpointEvent) event).thread());
        }
        events.resume();
      }
      machine.exit(0);
    } catch (VMDisconnectedException ended) {
      String crash = new BufferedReader(new InputStreamReader(machine.process().getInputStream())).readLine();
      report(crash == null ? "" : "\"crash\":" + Subject.quoted(crash) + ",");
    }
  }

  static void watch(ReferenceType type, String source, EventRequestManager requests) {
    try {
      if (!type.sourceName().equals(source)) return;
      own.add(type);
      for (Location line : type.allLineLocations()) requests.createBreakpointRequest(line).enable();
    } catch (AbsentInformationException madeByTheCompiler) {
      // It has no lines.
    }
  }

  static void reportStep(ThreadReference thread) throws Exception {
    List<StackFrame> frames = thread.frames();
    long depth = frames.stream().filter(each -> own.contains(each.location().declaringType())).count();
    StackFrame frame = frames.get(0);
    Location place = frame.location();
    Map<String, Value> values = new LinkedHashMap<>();
    List<String> locals = new ArrayList<>(), globals = new ArrayList<>();
    List<LocalVariable> visible = frame.visibleVariables();
    Map<LocalVariable, Value> ofLocals = frame.getValues(visible);
    if (frame.thisObject() != null) values.put(depth + " this", frame.thisObject());
    for (LocalVariable each : visible) if (!place.method().name().equals("main") || !each.isArgument()) values.put(depth + " " + each.name(), ofLocals.get(each));
    for (ReferenceType type : own) {
      List<Field> fields = new ArrayList<>(type.fields());
      fields.removeIf(each -> !each.isStatic() || each.isSynthetic());
      Map<Field, Value> ofFields = type.getValues(fields);
      for (Field each : fields) values.put("0 " + each.name(), ofFields.get(each));
    }
    Iterator<String> shown = describe(thread, values.values());
    String read = shown.next();
    StringJoiner changed = new StringJoiner(",");
    for (Map.Entry<String, Value> each : values.entrySet()) {
      String key = each.getKey(), json = each.getValue() instanceof PrimitiveValue ? primitive((PrimitiveValue) each.getValue()) : shown.next();
      if (json.startsWith("[\"text\",0,\"") && json.matches(".*(Scanner|Reader|Writer|Stream|Tokenizer)\"]")) continue;
      (key.startsWith("0 ") ? globals : locals).add(Subject.quoted(key.split(" ")[1]));
      if (!json.equals(last.put(key, json))) changed.add(Subject.quoted(key) + ":" + json);
    }
    report("\"line\":" + place.lineNumber() + ",\"call\":" + Subject.quoted(place.method().name()) + ",\"depth\":" + depth + ",\"locals\":" + locals
        + ",\"globals\":" + globals + ",\"changed\":{" + changed + "},\"read\":" + read + ",");
  }

  static String primitive(PrimitiveValue value) {
    if (value instanceof BooleanValue) return value.toString();
    if (value instanceof CharValue) return Subject.quoted("" + value.charValue());
    return Subject.number(value.doubleValue(), value.toString());
  }

  static ClassType subject;
  static ArrayReference slots;

  /** One call into the program's machine describes all the objects, where reading them from here would take hundreds. */
  static Iterator<String> describe(ThreadReference thread, Collection<Value> values) throws Exception {
    VirtualMachine machine = thread.virtualMachine();
    if (subject == null) {
      subject = (ClassType) machine.classesByName("stepwise.Recorder$Subject").get(0);
      slots = (ArrayReference) subject.getValue(subject.fieldByName("slots"));
    }
    List<Value> objects = new ArrayList<>(values);
    objects.removeIf(each -> each instanceof PrimitiveValue);
    if (!objects.isEmpty()) slots.setValues(0, objects, 0, objects.size());
    Value text = subject.invokeMethod(thread, subject.methodsByName("describe").get(0), Arrays.asList(machine.mirrorOf(objects.size())), ClassType.INVOKE_SINGLE_THREADED);
    return Arrays.asList(((StringReference) text).value().split("\n")).iterator();
  }

  static void report(String fields) throws IOException {
    byte[] bytes = new byte[printed.available()];
    String output = new String(bytes, 0, Math.max(0, printed.read(bytes)), "UTF-8");
    System.out.println("@{" + fields + "\"output\":" + Subject.quoted(output) + "}");
  }

  /** Runs in the program's machine. It goes through the JDK's own collections alone, so none of the program's code runs. */
  public static class Subject {
    static final int MAX_DEPTH = 4, MAX_ITEMS = 200, MAX_INNER_ITEMS = 40, MAX_TEXT = 500;
    static final Object[] slots = new Object[1000];
    static byte[] input;
    static int read;

    public static void main(String[] args) throws Exception {
      PrintStream toRecorder = System.out;
      input = Files.readAllBytes(Paths.get(".input"));
      System.setOut(new PrintStream(new FileOutputStream(".printed", true), true, "UTF-8"));
      System.setErr(new PrintStream(new ByteArrayOutputStream()));
      // A line at a time, so that a reader's buffer does not hide how much has been read.
      System.setIn(new InputStream() {
        @Override public int read() { return read < input.length ? input[read++] & 255 : -1; }
        @Override public int read(byte[] into, int at, int most) {
          int count = 0;
          while (count < most && read < input.length && (into[at + count++] = input[read++]) != '\n') continue;
          return count == 0 && most > 0 ? -1 : count;
        }
      });
      try {
        java.lang.reflect.Method main = Class.forName(args[0]).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) new String[0]);
      } catch (java.lang.reflect.InvocationTargetException | ExceptionInInitializerError error) {
        toRecorder.println(error.getCause().getClass().getSimpleName());
      }
    }

    static String describe(int count) throws Exception {
      StringBuilder text = new StringBuilder().append(read);
      for (int at = 0; at < count; at++) text.append('\n').append(shown(slots[at], 0));
      return text.toString();
    }

    static String shown(Object value, int depth) throws Exception {
      if (value == null || value instanceof Boolean) return String.valueOf(value);
      Class<?> type = value.getClass();
      boolean isJdk = type.getClassLoader() == null;
      if (isJdk && value instanceof Number) return number(((Number) value).doubleValue(), value.toString());
      if (isJdk && (value instanceof CharSequence || value instanceof Character)) return quoted(value.toString().substring(0, Math.min(MAX_TEXT, value.toString().length())));
      int room = depth >= MAX_DEPTH ? 0 : depth == 0 ? MAX_ITEMS : MAX_INNER_ITEMS, size;
      List<String> items = new ArrayList<>();
      String kind = value instanceof Map ? "map" : value instanceof Set ? "set" : value instanceof Queue ? "queue" : value instanceof Stack ? "stack" : "list";
      if (type.isArray()) {
        size = java.lang.reflect.Array.getLength(value);
        while (items.size() < Math.min(size, room)) items.add(shown(java.lang.reflect.Array.get(value, items.size()), depth + 1));
      } else if (isJdk && (value instanceof Map || value instanceof Collection) && !type.getName().matches(".*(Sub|Collections).*")) {
        Collection<?> all = value instanceof Map ? ((Map<?, ?>) value).entrySet() : (Collection<?>) value;
        size = all.size();
        for (Iterator<?> each = all.iterator(); items.size() < room && each.hasNext(); ) {
          Object item = each.next();
          items.add(value instanceof Map ? pair(shown(((Map.Entry<?, ?>) item).getKey(), depth + 1), ((Map.Entry<?, ?>) item).getValue(), depth) : shown(item, depth + 1));
        }
      } else if (isJdk) {
        return "[\"text\",0," + quoted(type.getSimpleName()) + "]";
      } else {
        kind = "object";
        for (java.lang.reflect.Field field : room == 0 ? new java.lang.reflect.Field[0] : type.getDeclaredFields()) {
          field.setAccessible(true);
          if (!field.isSynthetic() && !java.lang.reflect.Modifier.isStatic(field.getModifiers())) items.add(pair(quoted(field.getName()), field.get(value), depth));
        }
        size = items.size();
      }
      return "[\"" + kind + "\"," + (size - items.size()) + (items.isEmpty() ? "" : ",") + String.join(",", items) + "]";
    }

    static String pair(String key, Object value, int depth) throws Exception {
      return "[\"tuple\",0," + key + "," + shown(value, depth + 1) + "]";
    }

    static String number(double size, String text) {
      return Math.abs(size) < 0x1p53 ? text : "[\"text\",0," + quoted(text.substring(0, Math.min(MAX_TEXT, text.length()))) + "]";
    }

    static String quoted(String text) {
      StringBuilder json = new StringBuilder("\"");
      for (char each : text.toCharArray()) {
        if (each < ' ' || each > '~' || each == '"' || each == '\\') json.append("\\u").append(Integer.toHexString(0x10000 + each).substring(1));
        else json.append(each);
      }
      return json.append('"').toString();
    }
  }
}
