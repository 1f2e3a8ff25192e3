/* Server-sent events for many clients from one buffer. Each stream has only its place in it, so a
 * client that stalls costs nothing, and is dropped when it falls too far behind. */
#pragma once

#include "base/memory.h"
#include "site/http/exchange.h"

typedef struct Stream Stream;

/* All zeros is an empty one. */
typedef struct {
    LIST_OF(Stream *) streams;
    Text backlog;
    uint64_t dropped; /* bytes that came before the backlog */
    uint64_t flushed; /* bytes that streams may send */
    uint64_t flushed_at_ms;
    bool is_ended;
} Channel;

/* Replies with a stream: the greeting, which it takes over, and then all that is published. */
void channel_subscribe(Channel *channel, Exchange *exchange, Text *greeting);

/* Nothing is sent until the next flush. */
void channel_publish(Channel *channel, const Text *event);
/* Sends a comment if there has been nothing to send for `silence_ms`. */
void channel_flush(Channel *channel, uint64_t now_ms, uint64_t silence_ms);

void channel_drop_abandoned(Channel *channel);

/* Each stream ends when it has sent what it has. */
void channel_end(Channel *channel);
/* Only when no stream is left. */
void channel_free(Channel *channel);
