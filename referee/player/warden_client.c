#include "player/warden_client.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "os/files.h"
#include "os/untrusted_tree.h"
#include "warden/message.h"
#include "warden/package_files.h"

/* One engine-warden process. It outlives its Warden, until it has tidied up and exited. */
typedef struct {
    Warden *warden; /* NULL once dismissed */
    uv_process_t process;
    uv_poll_t poll;
    int socket;
    int open_handles;
    bool has_exited, has_package_files;
    char *scratch;
} Helper;

struct Warden {
    uv_loop_t *loop;
    WardenEvents events;
    void *owner;
    Helper *helper;
    bool is_running; /* from a launch until its on_ended */
    pid_t group;
};

/* Set before any thread starts. */
static Mechanisms chosen;

void wardens_use(const Mechanisms *mechanisms)
{
    chosen = *mechanisms;
}

bool wardens_rely_on_modes(void)
{
    return mechanisms_rely_on_modes(&chosen);
}

static Mechanisms mechanisms_for(const Launch *launch)
{
    if (launch->on_trial)
        return *launch->on_trial;
    return !launch->confined || mechanisms_can_confine(&chosen) ? chosen : mechanisms_claimed();
}

static void on_handle_closed(uv_handle_t *handle)
{
    Helper *helper = handle->data;
    if (--helper->open_handles > 0)
        return;
    /* It is still there only if the helper was killed. */
    if (helper->scratch)
        untrusted_tree_remove(helper->scratch);
    free(helper->scratch);
    free(helper);
}

static void on_helper_exit(uv_process_t *process, int64_t status, int signal_number)
{
    (void)status, (void)signal_number;
    Helper *helper = process->data;
    helper->has_exited = true;
    uv_close((uv_handle_t *)process, on_handle_closed);
}

/* The end of its socket tells the helper to end the program and leave. */
static void dismiss_helper(Warden *warden)
{
    Helper *helper = warden->helper;
    if (!helper)
        return;
    warden->helper = NULL;
    helper->warden = NULL;
    uv_close((uv_handle_t *)&helper->poll, on_handle_closed);
    close(helper->socket);
    if (!helper->has_exited)
        uv_ref((uv_handle_t *)&helper->process);
}

static void end_launch(Warden *warden, const ProcessExit *process_exit)
{
    warden->is_running = false;
    warden->group = 0;
    if (warden->helper)
        uv_unref((uv_handle_t *)&warden->helper->poll);
    warden->events.on_ended(warden->owner, process_exit);
}

static void on_helper_lost(Warden *warden)
{
    if (warden->group)
        killpg(warden->group, SIGKILL);
    dismiss_helper(warden);
    if (warden->is_running)
        end_launch(warden,
                   &(ProcessExit){.kind = PROCESS_HOST_FAILED,
                                  .failed_step = "engine-warden, which was ended from outside"});
}

static bool handle_next_report(Warden *warden)
{
    Report report;
    if (!report_receive(warden->helper->socket, &report)) {
        if (errno != EAGAIN)
            on_helper_lost(warden);
        return false;
    }
    if (report.kind == REPORT_SCRATCH) {
        string_replace(&warden->helper->scratch, report.scratch);
    } else if (report.kind == REPORT_ENDED) {
        end_launch(warden, &report.process_exit);
    } else {
        warden->group = report.group;
        if (warden->events.on_started)
            warden->events.on_started(warden->owner, report.group);
    }
    return true;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    /* An event may close the warden, but the helper lasts until the loop has closed its handles. */
    const Helper *helper = poll->data;
    while (helper->warden && handle_next_report(helper->warden))
        continue;
}

/* In a session of its own, so that the terminal's Ctrl-C and Ctrl-Z reach only the referee. */
static bool spawn_helper(uv_loop_t *loop, Helper *helper, int its_socket, Error *error)
{
    char *path = path_join(programs_directory(), "engine-warden");
    char *arguments[] = {path, NULL};
    uv_stdio_container_t stdio[] = {
        [STDERR_FILENO] = {.flags = UV_INHERIT_FD, .data.fd = STDERR_FILENO},
        [WARDEN_SOCKET] = {.flags = UV_INHERIT_FD, .data.fd = its_socket},
    };
    uv_process_options_t options = {.file = path,
                                    .args = arguments,
                                    .exit_cb = on_helper_exit,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio = stdio,
                                    .stdio_count = COUNT_OF(stdio)};
    int status = uv_spawn(loop, &helper->process, &options);
    helper->process.data = helper;
    helper->open_handles++;
    uv_unref((uv_handle_t *)&helper->process);
    if (status < 0) {
        on_helper_exit(&helper->process, 0, 0);
        error_set(error, STATUS_HOST, "cannot start %s: %s%s", path, strerror(-status),
                  status == UV_ENOENT ? ". Build or install the referee again" : "");
    }
    free(path);
    return status == 0;
}

static bool start_helper(Warden *warden, Error *error)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail_host(error, "cannot make a socket for engine-warden: %m");
    Helper *helper = allocate(1, sizeof *helper);
    int status = uv_poll_init(warden->loop, &helper->poll, sockets[0]);
    if (status < 0) {
        close(sockets[0]);
        close(sockets[1]);
        free(helper);
        return fail_host(error, "cannot listen to engine-warden: %s", strerror(-status));
    }
    helper->warden = warden;
    helper->socket = sockets[0];
    helper->poll.data = helper;
    helper->open_handles = 1;
    warden->helper = helper;
    bool started = spawn_helper(warden->loop, helper, sockets[1], error);
    close(sockets[1]);
    if (started)
        uv_poll_start(&helper->poll, UV_READABLE, on_readable);
    else
        dismiss_helper(warden);
    return started;
}

Warden *warden_open(uv_loop_t *loop, const WardenEvents *events, void *owner)
{
    Warden *warden = allocate(1, sizeof *warden);
    *warden = (Warden){.loop = loop, .events = *events, .owner = owner};
    return warden;
}

void warden_close(Warden *warden)
{
    if (!warden)
        return;
    dismiss_helper(warden);
    free(warden);
}

/* The order borrows the program's strings. */
static Order order_for(const Launch *launch)
{
    const Program *program = launch->program;
    /* A script may well start Python. Other languages are spared the cost. */
    bool may_be_python =
        string_equal(program->language, "python") || string_equal(program->language, "shell");
    return (Order){
        .header = {.kind = ORDER_LAUNCH,
                   .confined = launch->confined,
                   .mechanisms = mechanisms_for(launch),
                   .is_build = launch->is_build,
                   .watches_stack = launch->watches_stack,
                   .wants_semaphores = may_be_python && !launch->is_build,
                   .wants_package_files =
                       launch->confined && !program->needs_no_runtime && !wardens_rely_on_modes(),
                   .core = launch->core,
                   .memory = launch->memory},
        .stdio = {launch->stdio[0], launch->stdio[1], launch->stdio[2]},
        .directory = program->directory,
        .argv = program->argv,
        .environment = program->environment,
        .readable = program->readable,
    };
}

/* Listed once, since that takes as long as many launches. It is cut to fit in an order. */
static Strings package_files(void)
{
    enum { MOST_BYTES = 96 * 1024 };
    static Strings all;
    static Strings fitting;
    static bool is_listed;
    if (!is_listed) {
        package_files_list("", &all);
        fitting.items = all.items;
        for (size_t bytes = 0; fitting.count < all.count && bytes < MOST_BYTES; fitting.count++)
            bytes += strlen(all.items[fitting.count]) + 2;
    }
    is_listed = true;
    return fitting;
}

static bool send_launch(Helper *helper, const Launch *launch)
{
    Order order = order_for(launch);
    if (order.header.wants_package_files && !helper->has_package_files) {
        order.package_files = package_files();
        helper->has_package_files = true;
    }
    return order_send(helper->socket, &order);
}

bool warden_launch(Warden *warden, const Launch *launch, Error *error)
{
    if (warden->is_running || launch->program->argv.count == 0)
        return fail_host(error, "a warden was given %s. Please report this bug",
                         warden->is_running ? "two programs at once" : "no program");
    /* A helper that has died while idle is replaced. */
    if (!warden->helper || !send_launch(warden->helper, launch)) {
        dismiss_helper(warden);
        if (!start_helper(warden, error))
            return false;
        if (!send_launch(warden->helper, launch)) {
            error_set(error, STATUS_HOST, "cannot hand a program to engine-warden: %m");
            dismiss_helper(warden);
            return false;
        }
    }
    warden->is_running = true;
    uv_ref((uv_handle_t *)&warden->helper->poll);
    return true;
}

/* A helper that cannot be told is sent away, which ends the program too. */
void warden_stop(Warden *warden)
{
    Order order = {.header.kind = ORDER_STOP};
    if (warden->is_running && !order_send(warden->helper->socket, &order))
        shutdown(warden->helper->socket, SHUT_WR);
}

/* Done here, not by the helper, so that it is over before the program is resumed. */
void warden_clear_scratch(Warden *warden)
{
    if (!warden->is_running || !warden->helper->scratch)
        return;
    int folder = open(warden->helper->scratch, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0) {
        untrusted_tree_empty(folder);
        close(folder);
    }
}

pid_t warden_pid(const Warden *warden)
{
    return warden->helper ? warden->helper->process.pid : 0;
}
