#include "site/http/routes/live.h"

#include <math.h>
#include <stdlib.h>

#include "base/json_write.h"
#include "site/http/channel.h"
#include "site/known_lines.h"
#include "site/records.h"

enum {
    SHORTEST_TICK_MS = 250,
    TICK_MS_FOR_A_STREAM = 5,
    KEEP_ALIVE_MS = 20000, /* a proxy drops a stream that is silent for a minute */
    SHOWN_BOARDS = 6,
    SHOWN_RESULTS = 5,
};

struct Live {
    Service *service;
    Channel events, pulses;
    Text last_pulse;
    bool is_ticking;
    uv_timer_t timer; /* ticks during play, keeps streams alive between, and stops with the last */
};

static bool is_known(const History *line, int length)
{
    History start = *line;
    history_rewind(&start, length);
    return answers_find(&start, known_lines_wants(WITH_PICTURES)) != NULL;
}

/* A game learns its own pictures, once the site has wanted one. The last may still be on its way.
 * The one before it tells which cells have changed. */
static void write_latest_position(const History *history, Text *out)
{
    History line = *history;
    bool is_file = line.game->source != NULL;
    while (is_file && line.length > 0 && !is_known(&line, line.length))
        history_rewind(&line, line.length - 1);
    bool has_earlier = is_file && line.length > 0 && is_known(&line, line.length - 1);
    positions_write(&line, line.length - has_earlier, WITH_PICTURES, out);
}

static void write_board(const Site *site, const LiveGame *game, Text *out)
{
    json_open_object(out, NULL);
    json_open_array(out, "players");
    for (int i = 0; i < 2; i++)
        json_string(out, NULL, site_public_name(site, game->names[i]));
    json_close_array(out);
    write_latest_position(game->history, out);
    json_close_object(out);
}

static void write_result(const Site *site, PlayedGame game, Text *out)
{
    json_open_object(out, NULL);
    json_string(out, "id", game_id_label(game.result->id).text);
    json_open_array(out, "players");
    for (int i = 0; i < 2; i++)
        json_string(out, NULL, site_entries(site)->items[game.pairing->entries[i]].name);
    json_close_array(out);
    int winner = (int)game.result->winner;
    json_number(out, "winner", winner == NO_WINNER ? NAN : (double)winner);
    json_close_object(out);
}

static void write_pulse(Service *service, Text *out)
{
    const LiveGames *playing = service_live_games(service);
    PlayedGames played = site_games(service->site);
    text_add(out, "data: ");
    json_open_object(out, NULL);
    json_string(out, "version", site_version(service->site, played.count).text);
    json_int(out, "playing", (int64_t)playing->count);
    json_open_array(out, "games");
    for (size_t i = 0; i < playing->count && i < SHOWN_BOARDS; i++)
        write_board(service->site, &playing->items[i], out);
    json_close_array(out);
    json_open_array(out, "recent");
    for (size_t i = 0; i < played.count && i < SHOWN_RESULTS; i++) {
        PlayedGame game = played.items[played.count - 1 - i];
        if (!site_hides_when(service->site, game.result))
            write_result(service->site, game, out);
    }
    json_close_array(out);
    json_close_object(out);
    text_add(out, "\n\n");
}

/* A page takes a long silence for a lost connection, and cannot see a comment. So it gets the same
 * pulse again. */
static void publish_pulse(Live *live, uint64_t now_ms)
{
    bool is_due = now_ms - live->pulses.flushed_at_ms >= KEEP_ALIVE_MS / 2;
    if (is_due)
        channel_drop_abandoned(&live->pulses);
    Text pulse = {0};
    write_pulse(live->service, &pulse);
    if (is_due || !string_equal(text_string(&pulse), text_string(&live->last_pulse)))
        channel_publish(&live->pulses, &pulse);
    text_free(&live->last_pulse);
    live->last_pulse = pulse;
}

static size_t count_streams(const Live *live)
{
    return live->events.streams.count + live->pulses.streams.count;
}

/* A tick costs a write to every stream, so a crowd gets them less often. */
static uint64_t tick_ms(const Live *live)
{
    uint64_t crowded = count_streams(live) * TICK_MS_FOR_A_STREAM;
    return crowded > SHORTEST_TICK_MS ? crowded : SHORTEST_TICK_MS;
}

static void on_timer(uv_timer_t *timer)
{
    Live *live = timer->data;
    bool is_watched = live->pulses.streams.count > 0;
    uint64_t now_ms = uv_now(timer->loop);
    if (is_watched)
        publish_pulse(live, now_ms);
    channel_flush(&live->events, now_ms, KEEP_ALIVE_MS / 2);
    channel_flush(&live->pulses, now_ms, KEEP_ALIVE_MS / 2);
    live->is_ticking = is_watched && service_is_playing(live->service);
    if (count_streams(live) > 0)
        uv_timer_start(timer, on_timer, live->is_ticking ? tick_ms(live) : KEEP_ALIVE_MS, 0);
    else
        live->is_ticking = false;
}

void live_notice(Live *live)
{
    if (live->is_ticking || count_streams(live) == 0)
        return;
    live->is_ticking = true;
    uv_timer_start(&live->timer, on_timer, tick_ms(live), 0);
}

void live_add_record(Live *live, const char *record, size_t length)
{
    if (live->events.streams.count > 0) {
        Text event = {0};
        text_add(&event, "event: game\ndata: ");
        if (public_new_record_write(live->service->site, record, length, &event)) {
            text_add(&event, "\n\n");
            channel_publish(&live->events, &event);
        }
        text_free(&event);
    }
    live_notice(live);
}

/* Streams stay open, so they get only half of the connections. Takes the greeting over. */
static void subscribe(Live *live, Channel *channel, Exchange *exchange, Text *greeting)
{
    size_t limit = live->service->connection_limit / 2;
    if (count_streams(live) >= limit) {
        channel_drop_abandoned(&live->events);
        channel_drop_abandoned(&live->pulses);
        text_free(greeting);
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "%zu streams are open, which is the limit. Try again in a moment.", limit);
        return;
    }
    channel_subscribe(channel, exchange, greeting);
    live_notice(live);
}

void live_answer_events(Service *service, Exchange *exchange)
{
    Text greeting = {0};
    text_add(&greeting, ": each new game follows\n\n");
    subscribe(service->live, &service->live->events, exchange, &greeting);
}

void live_answer_pulse(Service *service, Exchange *exchange)
{
    Text greeting = {0};
    write_pulse(service, &greeting);
    subscribe(service->live, &service->live->pulses, exchange, &greeting);
}

Live *live_open(Service *service)
{
    Live *live = allocate(1, sizeof *live);
    live->service = service;
    uv_timer_init(service->loop, &live->timer);
    live->timer.data = live;
    return live;
}

static void on_closed(uv_handle_t *handle)
{
    Live *live = handle->data;
    channel_free(&live->events);
    channel_free(&live->pulses);
    text_free(&live->last_pulse);
    free(live);
}

void live_close(Live *live)
{
    channel_end(&live->events);
    channel_end(&live->pulses);
    uv_close((uv_handle_t *)&live->timer, on_closed);
}
