#include "warden/own_sockets.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "os/proc_file.h"
#include "warden/account.h"
#include "warden/landlock.h"

typedef struct {
    const Caller *caller;
    const Job *job;
    struct sockaddr_un address;
    int socket; /* ours */
    int answer;
} SocketRequest;

/* Only a file's name will do. One that starts with a NUL is known to the whole machine. */
static bool read_address(const Caller *caller, struct sockaddr_un *address)
{
    size_t length = (socklen_t)caller->arguments[2];
    return length <= sizeof *address &&
           caller_read(caller, caller->arguments[1], address, length) == (ssize_t)length &&
           address->sun_family == AF_UNIX && address->sun_path[0] &&
           !address->sun_path[sizeof address->sun_path - 1];
}

/* The O_ flags of one of the caller's descriptors, or -1. */
static int flags_of(const Caller *caller, int descriptor)
{
    static const char LABEL[] = "\nflags:";
    char name[32];
    snprintf(name, sizeof name, "fdinfo/%d", descriptor);
    Text info = {0};
    proc_read(proc_path(caller->thread, name).text, &info);
    const char *line = strstr(text_string(&info), LABEL);
    int flags = line ? (int)strtol(line + strlen(LABEL), NULL, 8) : -1;
    text_free(&info);
    return flags;
}

/* Ours does not block, so that a listener with a full queue cannot hold us up. */
static int replace_socket(const Caller *caller, const Job *job, void (*prepare)(SocketRequest *))
{
    SocketRequest request = {.caller = caller, .job = job};
    int number = (int)caller->arguments[0];
    int flags = flags_of(caller, number);
    if (flags < 0 || !read_address(caller, &request.address))
        return flags < 0 ? EBADF : EPERM;
    request.socket = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (request.socket < 0)
        return errno;
    prepare(&request);
    if (!request.answer && (fcntl(request.socket, F_SETFL, flags & O_NONBLOCK) != 0 ||
                            !caller_replace_descriptor(caller, number, request.socket, flags)))
        request.answer = errno;
    close(request.socket);
    return request.answer;
}

static bool keep_to_scratch(const Job *job)
{
    int ruleset = landlock_open_ruleset(job->landlock_version);
    if (ruleset < 0)
        return false;
    Grant scratch = {job->scratch.descriptor, true, MAY_WRITE};
    bool is_kept = landlock_grant(ruleset, job->landlock_version, scratch) &&
                   prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && landlock_enter(ruleset);
    close(ruleset);
    return is_kept;
}

/* The socket must bear the very name that was asked for, whatever links that leads through. So this
 * runs on a thread that can make nothing where the program could not, and then ends. */
static void *bind_confined(void *argument)
{
    SocketRequest *request = argument;
    const Job *job = request->job;
    errno = EPERM;
    bool is_bound =
        (job->file_owner ? account_use_files_as(job->file_owner) : keep_to_scratch(job)) &&
        bind(request->socket, (struct sockaddr *)&request->address, sizeof request->address) == 0;
    request->answer = is_bound ? 0 : errno;
    return NULL;
}

/* A relative name would be taken from our folder, not the caller's. */
static void bind_ours(SocketRequest *request)
{
    pthread_t thread;
    int failure = request->address.sun_path[0] == '/'
                      ? pthread_create(&thread, NULL, bind_confined, request)
                      : EPERM;
    if (failure)
        request->answer = failure;
    else
        pthread_join(thread, NULL);
}

static void connect_ours(SocketRequest *request)
{
    int file = caller_open_if_writable(request->caller, request->job,
                                       (Target){AT_FDCWD, request->address.sun_path, true});
    if (file < 0) {
        request->answer = errno;
        return;
    }
    struct sockaddr_un held = {.sun_family = AF_UNIX};
    snprintf(held.sun_path, sizeof held.sun_path, "%s", proc_descriptor_path(file).text);
    if (connect(request->socket, (struct sockaddr *)&held, sizeof held) != 0)
        request->answer = errno;
    close(file);
}

int own_sockets_bind(const Caller *caller, const Job *job)
{
    return replace_socket(caller, job, bind_ours);
}

int own_sockets_connect(const Caller *caller, const Job *job)
{
    return replace_socket(caller, job, connect_ours);
}
