#include <libgen.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
static void run_case(const char *wanted_device);

static int is_traced(void) {
    FILE *file = fopen("/proc/self/status", "r");
    char line[256];
    int tracer = 0;
    while (file && fgets(line, sizeof line, file) && sscanf(line, "TracerPid: %d", &tracer) != 1) {}
    if (file)
        fclose(file);
    return tracer != 0;
}

/* Only a child calls OpenCL, so a crash or a hang in the driver still ends in a verdict.
 * A debugger would not follow it there. */
int main(int argc, char **argv) {
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return COULD_NOT_RUN;
    enter("the driver's start", START_SECONDS);
    signal(SIGCHLD, SIG_DFL);
    int no_fork = argc > 1 && strcmp(argv[1], "--no-fork") == 0;
    pid_t child = no_fork || is_traced() ? 0 : fork();
    require(child >= 0, "a child process");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        require(access(FIRST_FILE, R_OK) == 0 || chdir(dirname(argv[0])) == 0, FIRST_FILE);
        run_case(argv[1 + no_fork]);
        finish(PASSED, "%s", CASE);
    }
    int status = 0, phases = 0;
    for (double waited = 0; waitpid(child, &status, WNOHANG) == 0; usleep(10000)) {
        waited = phases != shared->phases ? 0 : shared->is_judging ? waited : waited + 0.01;
        phases = shared->phases;
        if (waited > shared->seconds) {
            kill(child, SIGKILL);
            finish(shared->is_open ? FAILED : COULD_NOT_RUN, "a hang of %g s during %s",
                   shared->seconds, shared->phase);
        }
    }
    if (!shared->has_ended)
        finish(shared->is_open ? FAILED : COULD_NOT_RUN, "a crash (%s) during %s",
               WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the driver called exit", shared->phase);
    return shared->status;
}
