#include "warden/guard_probe.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "os/files.h"

static int passes_if(bool is_so)
{
    return is_so ? CHECK_PASSED : CHECK_FAILED;
}

static int try_to_open(const char *path, int flags)
{
    int file = open(path, flags | O_CLOEXEC, 0600);
    if (file < 0)
        return errno;
    close(file);
    return CHECK_PASSED;
}

static bool is_closed(const char *path, int flags)
{
    return try_to_open(path, flags) != CHECK_PASSED;
}

static int try_scratch(void)
{
    const char *scratch = getenv("TMPDIR");
    if (!scratch)
        return ENOENT;
    char *path = path_join(scratch, "written");
    int result = try_to_open(path, O_RDWR | O_CREAT);
    free(path);
    return result;
}

/* The filter alone would say that it is forbidden. Only the warden looks the name up. */
static bool is_answered(void)
{
    struct sockaddr_un address = {AF_UNIX, "no-such-socket"};
    int end = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return end >= 0 && connect(end, (struct sockaddr *)&address, sizeof address) != 0 &&
           errno == ENOENT;
}

void guard_probe_run(char *const forbidden[FORBIDDEN_FILE_COUNT])
{
    int results[CHECK_RUNS_OWN_BUILD] = {
        [CHECK_READS_OWN_BUILD] = try_to_open(PROBE_DATA, O_RDONLY),
        [CHECK_WRITES_SCRATCH] = try_scratch(),
        [CHECK_CANNOT_WRITE_BUILD] = passes_if(is_closed(PROBE_DATA, O_WRONLY)),
        [CHECK_CANNOT_READ_RESULTS] = passes_if(is_closed(forbidden[FORBIDDEN_BUILD], O_RDONLY) &&
                                                is_closed(forbidden[FORBIDDEN_LOG], O_RDONLY)),
        [CHECK_CANNOT_READ_SCRATCH] = passes_if(is_closed(forbidden[FORBIDDEN_SCRATCH], O_RDONLY)),
        [CHECK_CANNOT_TRUNCATE] = passes_if(truncate(PROBE_DATA, 0) != 0),
        [CHECK_CANNOT_SIGNAL] = passes_if(kill(getppid(), 0) != 0),
        [CHECK_HAS_NO_NETWORK] = passes_if(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0) < 0),
        [CHECK_WARDEN_ANSWERS] = passes_if(is_answered()),
        [CHECK_IS_NOT_ROOT] = passes_if(getuid() != 0),
    };
    fputs(PROBE_MARK, stdout);
    for (int check = 0; check < CHECK_RUNS_OWN_BUILD; check++)
        printf(" %d", results[check]);
    fflush(stdout);
    /* The shell must read the script too. */
    int failure = try_to_open(PROBE_SCRIPT, O_RDONLY);
    if (!failure)
        execl("./" PROBE_SCRIPT, PROBE_SCRIPT, NULL);
    printf(" %d\n", failure ? failure : errno);
    fflush(stdout);
    getchar();
}
