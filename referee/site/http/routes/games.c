#include "site/http/routes/games.h"

#include <stdlib.h>
#include <string.h>

#include "base/json_write.h"
#include "site/records.h"

enum { USUAL_LIMIT = 100, LARGEST_LIMIT = 1000, BLOCK = 4096 };

/* A page of games is read as the client takes it, so neither a long one nor a stalled client
 * holds the loop or much memory. */
typedef struct {
    Site *site;
    LIST_OF(const Result *) games;
    size_t next;
    bool is_complete;
    Text unsent;
} GamesPage;

static bool add_next_game(GamesPage *page)
{
    if (page->next > 0)
        text_add(&page->unsent, ",\n");
    return public_record_write(page->site, page->games.items[page->next++], &page->unsent);
}

static ssize_t read_page(void *context, uint64_t position, char *buffer, size_t room)
{
    (void)position;
    GamesPage *page = context;
    while (page->unsent.length < BLOCK && !page->is_complete) {
        page->is_complete = page->next == page->games.count;
        if (page->is_complete)
            text_add(&page->unsent, "]}");
        else if (!add_next_game(page))
            return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    if (page->unsent.length == 0)
        return MHD_CONTENT_READER_END_OF_STREAM;
    size_t length = page->unsent.length < room ? page->unsent.length : room;
    memcpy(buffer, page->unsent.data, length);
    text_drop_front(&page->unsent, length);
    return (ssize_t)length;
}

static void free_page(void *context)
{
    GamesPage *page = context;
    site_release(page->site);
    free(page->games.items);
    text_free(&page->unsent);
    free(page);
}

/* Returns how many games match, on this page or not. */
static int64_t fill_page(GamesPage *page, const char *player, int64_t offset, int64_t limit)
{
    size_t place = 0;
    if (player && !site_find_entry(page->site, player, &place))
        return 0;
    PlayedGames games = site_games(page->site);
    int64_t total = 0;
    for (size_t i = 0; i < games.count; i++) {
        if (player && !pairing_seat(games.items[i].pairing, place))
            continue;
        if (total >= offset && total - offset < limit)
            LIST_ADD(&page->games, games.items[i].result);
        total++;
    }
    return total;
}

void games_answer_list(Service *service, Exchange *exchange)
{
    int64_t offset = 0;
    int64_t limit = USUAL_LIMIT;
    if (!exchange_read_count(exchange, "offset", &offset) ||
        !exchange_read_count(exchange, "limit", &limit))
        return;
    const char *player = exchange_argument(exchange, "player");
    GamesPage *page = allocate(1, sizeof *page);
    page->site = site_hold(service->site);
    int64_t total = fill_page(page, player && *player ? player : NULL, offset,
                              limit < LARGEST_LIMIT ? limit : LARGEST_LIMIT);
    json_open_object(&page->unsent, NULL);
    json_int(&page->unsent, "total", total);
    json_open_array(&page->unsent, "games");
    reply_with(
        exchange, MHD_HTTP_OK, "application/json",
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK, read_page, page, free_page));
}

static const Result *find_game(const Service *service, const Exchange *exchange)
{
    const Folder *folder = service->source.folder;
    GameId id = 0;
    Error ignored;
    const Result *result = game_id_parse(exchange->rest, &id)
                               ? ledger_find(&folder->ledger, id)
                               : folder_find_game(folder, exchange->rest, &ignored);
    return result && result->attempt > 0 ? result : NULL;
}

const Result *games_find(Service *service, Exchange *exchange)
{
    const Result *result = find_game(service, exchange);
    if (!result)
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "No game, or more than one, has such an id.");
    return result;
}

cJSON *games_peek(const Service *service, const Exchange *exchange)
{
    const Result *result = find_game(service, exchange);
    Text line = {0};
    Error ignored;
    bool is_read = result && folder_read_record(&service->site->folder, result, &line, &ignored);
    cJSON *record = is_read ? json_parse(line.data, line.length) : NULL;
    text_free(&line);
    return record;
}

void games_reply_damaged(Exchange *exchange)
{
    reply_error(exchange, MHD_HTTP_INTERNAL_SERVER_ERROR,
                "This game's record is damaged. `referee replay --verify` says how.");
}

bool games_read(Service *service, Exchange *exchange, ReplayedGame *replay)
{
    const Result *result = games_find(service, exchange);
    if (!result)
        return false;
    Error ignored;
    if (public_replay_read(service->site, result, replay, &ignored))
        return true;
    replayed_game_free(replay);
    games_reply_damaged(exchange);
    return false;
}

void games_answer_replay(Service *service, Exchange *exchange)
{
    ReplayedGame replay;
    if (!games_read(service, exchange, &replay))
        return;
    Text json = {0};
    if (exchange->variant == GAME_VIEW)
        game_view_write(&replay, NULL, WITH_PICTURES, &json);
    else
        replayed_game_write(&replay, NULL, &json);
    replayed_game_free(&replay);
    reply_json(exchange, &json);
}
