package stepwise;

import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;

/**
 * Runs a program once for each request, each time from a new class loader, so that its static fields
 * start afresh. run/server.ts describes the requests and the replies.
 */
public class Server {
  static final int OUT_OF_TIME = -14, TOO_MUCH_OUTPUT = -25;
  /** The length of an entry of a class file's constant pool, by its tag. */
  static final int[] ENTRY_BYTES = {0, 0, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
  static final Map<String, byte[]> classes = new HashMap<>();
  static volatile Integer status;

  static class Exit extends Error {}

  /** Stands in for System.exit. */
  public static void exit(int code) {
    if (status == null) status = code;
    throw new Exit();
  }

  public static void main(String[] args) throws Exception {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    PrintStream replies = System.out;
    Locale locale = Locale.getDefault();
    Properties properties = System.getProperties();
    replies.println(0);
    for (String request; (request = requests.readLine()) != null; replies.println(status)) {
      String[] fields = request.split("\t");
      Locale.setDefault(locale);
      System.setProperties((Properties) properties.clone());
      try (InputStream in = new BufferedInputStream(new FileInputStream(".stdin"));
          PrintStream out = stream(".stdout", Long.parseLong(fields[1]));
          PrintStream err = stream(".stderr", Long.parseLong(fields[1]))) {
        System.setIn(in);
        System.setOut(out);
        System.setErr(err);
        run(args[0], Arrays.copyOfRange(fields, 3, fields.length), Long.parseLong(fields[0]));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  static void run(String mainClass, String[] args, long millis) throws Exception {
    status = null;
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    int before = group.activeCount();
    Thread main = new Thread(group, () -> {
      try {
        Method method = new Loader().loadClass(mainClass).getMethod("main", String[].class);
        method.setAccessible(true);
        method.invoke(null, (Object) args);
      } catch (Throwable error) {
        if (status != null) return;
        (error.getCause() == null ? error : error.getCause()).printStackTrace();
        status = 1;
      }
    }, "main", 16 << 20);
    long deadline = System.currentTimeMillis() + millis;
    main.start();
    main.join(millis);
    while (group.activeCount() > before || main.isAlive()) {
      if (status == null && System.currentTimeMillis() >= deadline) status = OUT_OF_TIME;
      if (status != null) stopAllBut(before, group);
      Thread.sleep(1);
      if (System.currentTimeMillis() > deadline + 200) Runtime.getRuntime().halt(1);
    }
    if (status == null) status = 0;
  }

  static void stopAllBut(int first, ThreadGroup group) {
    Thread[] threads = new Thread[group.activeCount()];
    int count = group.enumerate(threads);
    // From Java 20 on this fails, and the whole server ends instead.
    for (int at = first; at < count; at++) try { Thread.class.getMethod("stop").invoke(threads[at]); } catch (Exception refused) {}
  }

  static PrintStream stream(String file, long most) throws IOException {
    return new PrintStream(new BufferedOutputStream(new FileOutputStream(file, true) {
      long left = most;
      @Override public void write(byte[] bytes, int start, int length) throws IOException {
        if (left < 0) return;
        super.write(bytes, start, length);
        if ((left -= length) < 0 && status == null) exit(TOO_MUCH_OUTPUT);
      }
    }), false, "UTF-8");
  }

  static class Loader extends ClassLoader {
    @Override protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
      byte[] bytes = classes.computeIfAbsent(name, Server::read);
      if (bytes.length == 0) return super.loadClass(name, resolves);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }

  static byte[] read(String name) {
    try {
      return withOwnExit(Files.readAllBytes(Paths.get(name.replace('.', '/') + ".class")));
    } catch (IOException notTheProgramsOwn) {
      return new byte[0];
    }
  }

  /** Adds this class to a class file's constant pool, and points System.exit at it. */
  static byte[] withOwnExit(byte[] file) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(file);
    int count = in.getChar(8), end = 10;
    int[] starts = new int[count];
    for (int at = 1; at < count; at++) {
      int tag = file[starts[at] = end];
      end += tag == 1 ? 3 + in.getChar(end + 1) : ENTRY_BYTES[tag];
      if (tag == 5 || tag == 6) at++;
    }
    for (int start : starts) {
      if (start == 0 || file[start] != 10) continue;
      String method = "";
      for (int part = 1; part <= 3; part += 2) {
        int text = starts[in.getChar(starts[in.getChar(start + part)] + 1)];
        method += new String(file, text + 3, in.getChar(text + 1), "UTF-8") + " ";
      }
      if (method.equals("java/lang/System exit ")) in.putChar(start + 1, (char) (count + 1));
    }
    in.putChar(8, (char) (count + 2));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.write(file, 0, end);
    out.writeByte(1);
    out.writeUTF("stepwise/Server");
    out.writeByte(7);
    out.writeShort(count);
    out.write(file, end, file.length - end);
    return bytes.toByteArray();
  }
}
