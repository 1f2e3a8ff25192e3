#include "builder/blame.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/units.h"
#include "os/files.h"

/* A compiler removes what it half wrote, so a disk that stopped it need not be quite full now. */
#define ROOM_FOR_A_BUILD (32 * MIB)

static const char *const disk_signs[] = {"No space left", "quota exceeded", NULL};
static const char *const other_signs[] = {"Resource temporarily unavailable",
                                          "Cannot fork",
                                          "Cannot allocate memory",
                                          "Too many open files",
                                          "Killed",
                                          "unable to create",
                                          "Text file busy",
                                          "Input/output error",
                                          NULL};

static bool mentions_any(const char *output, const char *const *signs)
{
    for (; *signs; signs++)
        if (strcasestr(output, *signs))
            return true;
    return false;
}

static bool has_room(const char *folder, int64_t bytes, Error *error)
{
    struct statvfs disk;
    bool is_full = statvfs(folder, &disk) == 0 && disk.f_blocks > 0 &&
                   (disk.f_bavail * disk.f_frsize < (uint64_t)bytes ||
                    (disk.f_files > 0 && disk.f_favail < 8));
    int probe = is_full ? -1 : open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    if (probe >= 0) {
        is_full = fallocate(probe, 0, 0, bytes) != 0 && errno == EDQUOT;
        close(probe);
    }
    return !is_full ||
           fail_host(error,
                     "no space is left for building in %s. Free some, then run the same "
                     "command again",
                     folder);
}

static bool can_start_processes(Error *error)
{
    enum { BUSIEST_BUILD = 32 }; /* a warden, make, a shell, and javac with its threads */
    char *const argv[] = {"sh", "-c", ":", NULL};
    pid_t children[BUSIEST_BUILD];
    int started = 0;
    int failure = 0;
    while (started < BUSIEST_BUILD && !failure) {
        failure = posix_spawn(&children[started], "/bin/sh", NULL, NULL, argv, argv + 3);
        started += !failure;
    }
    while (started-- > 0)
        TEMP_FAILURE_RETRY(waitpid(children[started], NULL, 0));
    errno = failure;
    return !failure || fail_host(error, "cannot start the processes of a build: %m. Close other "
                                        "programs, or raise `ulimit -u`");
}

/* A student can print any of these words, so they only make us look at the host ourselves. */
static Blame blame_for_output(const StepOutcome *outcome, const char *work, Error *error)
{
    const char *output = text_string(&outcome->output);
    bool blames_disk = mentions_any(output, disk_signs);
    const char *temporary = getenv("TMPDIR");
    if (!has_room(work, blames_disk ? ROOM_FOR_A_BUILD : 64 * KIB, error) ||
        (blames_disk && !has_room(temporary ? temporary : "/tmp", ROOM_FOR_A_BUILD, error)))
        return BLAME_HOST;
    if (!blames_disk && !mentions_any(output, other_signs) &&
        outcome->process_exit.kind != PROCESS_SIGNALED)
        return BLAME_STUDENT;
    return can_start_processes(error) ? BLAME_UNSURE : BLAME_HOST;
}

Blame blame_step(const StepOutcome *outcome, const char *work, Error *error)
{
    const ProcessExit *process_exit = &outcome->process_exit;
    if (process_exit->kind == PROCESS_EXITED && process_exit->code == 0)
        return BLAME_NOBODY;
    /* A step always starts one of the host's own tools. */
    if (process_exit->kind == PROCESS_HOST_FAILED || process_exit->kind == PROCESS_NOT_EXECUTABLE) {
        error_set(error, STATUS_HOST, "cannot run its build: %s%s%s",
                  *process_exit->failed_step ? process_exit->failed_step : "exec",
                  process_exit->code ? ": " : "",
                  process_exit->code ? strerror(process_exit->code) : "");
        return BLAME_HOST;
    }
    /* gcc and bash sleep between their attempts to fork, and that can use up the build's time. */
    if (outcome->timed_out && mentions_any(text_string(&outcome->output), other_signs) &&
        !can_start_processes(error))
        return BLAME_HOST;
    if (outcome->timed_out ||
        (process_exit->kind != PROCESS_EXITED && process_exit->kind != PROCESS_SIGNALED))
        return BLAME_STUDENT;
    return blame_for_output(outcome, work, error);
}

bool blame_output_shows_error(const char *output)
{
    return strstr(output, "error: ") || mentions_any(output, disk_signs) ||
           mentions_any(output, other_signs);
}
