/* engine-warden: starts, confines and supervises programs for the referee. See
 * docs/reference/sandbox.md. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/version.h"
#include "warden/guard_probe.h"
#include "warden/message.h"
#include "warden/supervisor.h"

static const char HELP[] =
    "engine-warden confines and supervises engines. The referee starts it; you need not.\n"
    "For example, this starts one for each seat: referee run link4 @random @depth2\n";

#ifdef __SANITIZE_ADDRESS__
/* A child's peak memory is counted from the warden's size, so keep that small. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "quarantine_size_mb=1";
}
#endif

static bool has_referee(void)
{
    int type = 0;
    socklen_t size = sizeof type;
    return getsockopt(WARDEN_SOCKET, SOL_SOCKET, SO_TYPE, &type, &size) == 0 &&
           type == SOCK_SEQPACKET;
}

int main(int argc, char **argv)
{
    if (argc == 2 && string_equal(argv[1], "--version")) {
        puts("engine-warden " REFEREE_VERSION);
        return STATUS_DONE;
    }
    if (argc == 2 + FORBIDDEN_FILE_COUNT && string_equal(argv[1], PROBE_OPTION)) {
        guard_probe_run(argv + 2);
        return STATUS_DONE;
    }
    if (argc > 1 || !has_referee()) {
        bool is_asked = argc == 2 && string_equal(argv[1], "--help");
        fputs(HELP, is_asked ? stdout : stderr);
        return is_asked ? STATUS_DONE : STATUS_USAGE;
    }
    /* Nothing that the referee inherited may reach a program. */
    closefrom(WARDEN_SOCKET + 1);
    fcntl(WARDEN_SOCKET, F_SETFD, FD_CLOEXEC);
    Error error;
    if (supervise(WARDEN_SOCKET, &error))
        return STATUS_DONE;
    fprintf(stderr, "engine-warden: %s\n", error.message);
    return error.status;
}
