/* Loaded into a compiled program before its own code. It forks once for each request, and each
   child goes on to `main`. run/server.ts describes the requests and the replies. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static void limit(int resource, long long most) {
  struct rlimit limits;
  getrlimit(resource, &limits);
  if ((rlim_t)most < limits.rlim_max) limits.rlim_cur = most;
  setrlimit(resource, &limits);
}

__attribute__((constructor)) static void serve(int argc, char **argv) {
  static char request[4096];
  const char *streams[] = {".stdin", ".stdout", ".stderr"};
  int requests = dup(0), replies = dup(1);
  unsetenv("LD_PRELOAD");
  unsetenv("DYLD_INSERT_LIBRARIES");
  for (int fd = 0; fd < 3; fd++) {
    int file = open(streams[fd], fd ? O_WRONLY | O_APPEND : O_RDONLY);
    dup2(file, fd);
    close(file);
  }
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_STACK, 120 << 20);
  signal(SIGTERM, SIG_IGN);
  for (int status = 0, length;;) {
    dprintf(replies, "%d\n", WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status));
    if ((length = read(requests, request, sizeof request - 1)) <= 0) _exit(0);
    request[length] = 0;
    lseek(0, 0, SEEK_SET);
    pid_t child = fork();
    if (child == 0) break;
    if (child < 0 || waitpid(child, &status, 0) < 0) _exit(1);
    kill(0, SIGTERM);
  }
  close(requests);
  close(replies);
  signal(SIGTERM, SIG_DFL);
  long millis = atol(strtok(request, "\t\n"));
  struct itimerval timer = {{0, 0}, {millis / 1000, millis % 1000 * 1000}};
  setitimer(ITIMER_PROF, &timer, NULL);
  alarm(millis / 100 + 10);
  limit(RLIMIT_FSIZE, atoll(strtok(NULL, "\t\n")));
  limit(RLIMIT_DATA, atoll(strtok(NULL, "\t\n")));
  for (int at = 1; at < argc; at++) argv[at] = strtok(NULL, "\t\n");
}
