#include "site/http/channel.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_BACKLOG = 8 * 1024 * 1024, BLOCK = 4096 };

struct Stream {
    Channel *channel;
    Exchange *exchange;
    Text greeting;
    uint64_t position;
    bool is_abandoned;
};

static size_t copy_out(char *buffer, size_t room, const char *bytes, size_t length)
{
    size_t copied = length < room ? length : room;
    memcpy(buffer, bytes, copied);
    return copied;
}

static ssize_t read_stream(void *context, uint64_t sent, char *buffer, size_t room)
{
    Stream *stream = context;
    const Channel *channel = stream->channel;
    if (sent < stream->greeting.length)
        return (ssize_t)copy_out(buffer, room, stream->greeting.data + sent,
                                 stream->greeting.length - sent);
    if (stream->is_abandoned || stream->position < channel->dropped)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    if (stream->position < channel->flushed) {
        const char *unsent = channel->backlog.data + (stream->position - channel->dropped);
        size_t copied = copy_out(buffer, room, unsent, channel->flushed - stream->position);
        stream->position += copied;
        return (ssize_t)copied;
    }
    if (channel->is_ended)
        return MHD_CONTENT_READER_END_OF_STREAM;
    exchange_wait(stream->exchange);
    return 0;
}

static void free_stream(void *context)
{
    Stream *stream = context;
    Channel *channel = stream->channel;
    for (size_t i = 0; i < channel->streams.count; i++)
        if (channel->streams.items[i] == stream)
            channel->streams.items[i] = channel->streams.items[--channel->streams.count];
    text_free(&stream->greeting);
    free(stream);
}

static uint64_t published(const Channel *channel)
{
    return channel->dropped + channel->backlog.length;
}

void channel_subscribe(Channel *channel, Exchange *exchange, Text *greeting)
{
    Stream *stream = allocate(1, sizeof *stream);
    *stream = (Stream){channel, exchange, *greeting, .position = published(channel)};
    LIST_ADD(&channel->streams, stream);
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, BLOCK, read_stream, stream, free_stream);
    MHD_add_response_header(response, "X-Accel-Buffering", "no"); /* tells nginx to pass it on */
    reply_with(exchange, MHD_HTTP_OK, "text/event-stream", response);
}

void channel_publish(Channel *channel, const Text *event)
{
    text_add_bytes(&channel->backlog, event->data, event->length);
}

/* Keeps what the slowest stream has yet to send, unless that stream is too far behind. */
static void trim_backlog(Channel *channel)
{
    uint64_t needed_from = published(channel);
    for (size_t i = 0; i < channel->streams.count; i++) {
        uint64_t position = channel->streams.items[i]->position;
        bool keeps_up =
            position >= channel->dropped && published(channel) - position <= LONGEST_BACKLOG;
        if (keeps_up && position < needed_from)
            needed_from = position;
    }
    if (needed_from > channel->dropped)
        text_drop_front(&channel->backlog, needed_from - channel->dropped);
    channel->dropped = needed_from;
}

static void release_backlog(Channel *channel)
{
    channel->flushed = published(channel);
    for (size_t i = 0; i < channel->streams.count; i++)
        exchange_resume(channel->streams.items[i]->exchange);
}

void channel_flush(Channel *channel, uint64_t now_ms, uint64_t silence_ms)
{
    if (channel->flushed == published(channel)) {
        if (now_ms - channel->flushed_at_ms < silence_ms)
            return;
        text_add(&channel->backlog, ":\n\n");
        channel_drop_abandoned(channel);
    }
    channel->flushed_at_ms = now_ms;
    trim_backlog(channel);
    release_backlog(channel);
}

void channel_drop_abandoned(Channel *channel)
{
    for (size_t i = 0; i < channel->streams.count; i++) {
        Stream *stream = channel->streams.items[i];
        if (stream->exchange->is_waiting && exchange_is_abandoned(stream->exchange)) {
            stream->is_abandoned = true;
            exchange_resume(stream->exchange);
        }
    }
}

void channel_end(Channel *channel)
{
    channel->is_ended = true;
    release_backlog(channel);
}

void channel_free(Channel *channel)
{
    free(channel->streams.items);
    text_free(&channel->backlog);
}
