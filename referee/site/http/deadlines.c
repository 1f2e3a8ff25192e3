#include "site/http/deadlines.h"

#include <assert.h>
#include <sys/socket.h>

void deadline_start(Deadlines *deadlines, Deadline *deadline, Nanos now)
{
    Nanos due = now + DEADLINE_SECONDS * SECOND;
    deadline_cancel(deadlines, deadline);
    assert(TAILQ_EMPTY(deadlines) || TAILQ_LAST(deadlines, Deadlines)->due <= due);
    deadline->due = due;
    deadline->bytes = 0;
    TAILQ_INSERT_TAIL(deadlines, deadline, link);
}

void deadline_count_bytes(Deadlines *deadlines, Deadline *deadline, size_t bytes, Nanos now)
{
    deadline->bytes += bytes;
    if (deadline->bytes >= DEADLINE_STEP_BYTES)
        deadline_start(deadlines, deadline, now);
}

void deadline_cancel(Deadlines *deadlines, Deadline *deadline)
{
    if (deadline->due)
        TAILQ_REMOVE(deadlines, deadline, link);
    deadline->due = 0;
}

void deadlines_enforce(Deadlines *deadlines, Nanos now)
{
    for (Deadline *first; (first = TAILQ_FIRST(deadlines)) && first->due <= now;) {
        shutdown(first->socket, SHUT_RDWR);
        deadline_cancel(deadlines, first);
    }
}

Nanos deadlines_wait(const Deadlines *deadlines, Nanos now)
{
    const Deadline *first = TAILQ_FIRST(deadlines);
    if (!first)
        return -1;
    return first->due > now ? first->due - now : 0;
}
