#include "site/http/lingering.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/now.h"

#define MOST_DISCARDED_BYTES (256 * MIB)
enum { SOCKETS_IN_A_RUN = 16, BYTES_IN_A_READ = 64 * 1024 };

typedef struct {
    Deadline deadline; /* first, so that the list of deadlines is also the list of these */
    int64_t discarded;
} Lingerer;

static Lingerer *slowest(const Lingering *lingering)
{
    return (Lingerer *)TAILQ_FIRST(&lingering->deadlines);
}

static void let_go(Lingering *lingering, Lingerer *lingerer)
{
    /* Closing is not enough while a child that is being started has a copy. */
    epoll_ctl(lingering->epoll, EPOLL_CTL_DEL, lingerer->deadline.socket, NULL);
    close(lingerer->deadline.socket);
    deadline_cancel(&lingering->deadlines, &lingerer->deadline);
    lingering->count--;
    free(lingerer);
}

bool lingering_open(Lingering *lingering, size_t most)
{
    *lingering = (Lingering){.epoll = epoll_create1(EPOLL_CLOEXEC), .most = most};
    TAILQ_INIT(&lingering->deadlines);
    return lingering->epoll >= 0;
}

void lingering_close(Lingering *lingering)
{
    while (lingering->count > 0)
        let_go(lingering, slowest(lingering));
    if (lingering->epoll >= 0)
        close(lingering->epoll);
}

void lingering_add(Lingering *lingering, int socket)
{
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return;
    Lingerer *lingerer = allocate(1, sizeof *lingerer);
    lingerer->deadline.socket = copy;
    deadline_start(&lingering->deadlines, &lingerer->deadline, monotonic_now());
    lingering->count++;
    struct epoll_event watch = {.events = EPOLLIN, .data.ptr = lingerer};
    if (epoll_ctl(lingering->epoll, EPOLL_CTL_ADD, copy, &watch) != 0)
        let_go(lingering, lingerer);
    else if (lingering->count > lingering->most)
        let_go(lingering, slowest(lingering));
}

/* False once there is no more to wait for. */
static bool discard(Lingering *lingering, Lingerer *lingerer, Nanos now)
{
    char bytes[BYTES_IN_A_READ];
    ssize_t length = recv(lingerer->deadline.socket, bytes, sizeof bytes, MSG_DONTWAIT);
    if (length <= 0)
        return length < 0 && (errno == EAGAIN || errno == EINTR);
    lingerer->discarded += length;
    deadline_count_bytes(&lingering->deadlines, &lingerer->deadline, (size_t)length, now);
    return lingerer->discarded < MOST_DISCARDED_BYTES;
}

void lingering_run(Lingering *lingering)
{
    if (lingering->count == 0)
        return;
    Nanos now = monotonic_now();
    struct epoll_event ready[SOCKETS_IN_A_RUN];
    int count = epoll_wait(lingering->epoll, ready, SOCKETS_IN_A_RUN, 0);
    for (int i = 0; i < count; i++)
        if (!discard(lingering, ready[i].data.ptr, now))
            let_go(lingering, ready[i].data.ptr);
    while (deadlines_wait(&lingering->deadlines, now) == 0)
        let_go(lingering, slowest(lingering));
}
