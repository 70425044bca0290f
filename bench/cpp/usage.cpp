// Runs a command, and writes its CPU seconds, peak kilobytes and exit code to descriptor 3.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <cstdio>

int main(int, char** arguments) {
  if (fork() == 0) return execvp(arguments[1], arguments + 1);
  int status;
  rusage usage;
  wait4(-1, &status, 0, &usage);
  auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
  dprintf(3, "%f %ld %d", seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss,
          WIFEXITED(status) ? WEXITSTATUS(status) : -1);
}
