#include "any_game/python.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rules_file/rules_file.h"

typedef struct {
    pid_t pid;
    int socket;
    WireReader reader;
} Python;

/* Silence is counted a second at a time, so that a pause of ours is none. */
static bool wait_for_output(const Python *python)
{
    struct pollfd output = {.fd = python->socket, .events = POLLIN};
    for (int seconds = 0; seconds < SILENT_SECONDS_ALLOWED; seconds++)
        if (poll(&output, 1, 1000) > 0)
            return true;
    return false;
}

/* A kill is the host's doing, and the referee knows what to do when it is ours. */
static void end_if_killed(const Python *python)
{
    int status = 0;
    kill(python->pid, SIGUSR1); /* in case it has only closed its socket */
    if (waitpid(python->pid, &status, 0) > 0 && WIFSIGNALED(status) &&
        (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM))
        raise(SIGKILL);
}

static char *ask(void *context, const Game *game, const Text *question, Error *error)
{
    Python *python = context;
    send(python->socket, question->data, question->length, MSG_NOSIGNAL);
    const char *ending = WAS_SILENT;
    while (wait_for_output(python)) {
        char bytes[64 * 1024];
        ssize_t count = TEMP_FAILURE_RETRY(read(python->socket, bytes, sizeof bytes));
        if (count <= 0) {
            end_if_killed(python);
            ending = ENDED_PYTHON;
            break;
        }
        if (wire_take(&python->reader, bytes, (size_t)count))
            return python->reader.unread.data;
    }
    wire_fail_ended(game, &python->reader, question->data, ending, error);
    return NULL;
}

static bool start(Python *python, const char *path, Error *error)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail_host(error, "cannot make a socket for the rules: %m");
    python->socket = sockets[0];
    Strings argv = {0};
    strings_add(&argv, path);
    rules_add_python_words(&argv);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_adddup2(&streams, sockets[1], stream);
    int failure = posix_spawn(&python->pid, path, &streams, NULL, argv.items, environ);
    posix_spawn_file_actions_destroy(&streams);
    strings_free(&argv);
    close(sockets[1]);
    return failure == 0 || fail_host(error, "cannot run %s: %s", path, strerror(failure));
}

const Game *python_open_game(Error *error)
{
    static Python python;
    static RulesFile *file;
    const char *name = getenv(RULES_NAME_VARIABLE);
    const char *source = getenv(RULES_SOURCE_VARIABLE);
    const char *path = getenv(RULES_PYTHON_VARIABLE);
    if (!name || !source || !path)
        error_set(error, STATUS_USAGE, "start this engine with: referee engine GAME");
    else if (start(&python, path, error))
        file = rules_file_open(name, source, ask, &python, error);
    return file ? &file->game : NULL;
}
