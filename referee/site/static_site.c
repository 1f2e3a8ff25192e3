#include "site/static_site.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/json_write.h"
#include "site/known_lines.h"
#include "site/pack.h"
#include "site/records.h"
#include "site/report_folder.h"

enum {
    GAMES_IN_A_SHARD = 100,
    MOST_FAILED_PICTURES = 5,            /* each may be a hang, which takes seconds to find */
    LARGEST_PLAIN_REPORT = 2000,         /* games; so that a small one can be searched as text */
    LARGEST_PLAIN_PICTURES = 256 * 1024, /* bytes in a file; the next picture is mostly the last */
};

#define WEB_ROOT "referee/site/web/"

typedef struct {
    const char *out;
    const Snapshot *snapshot;
    const Solutions *solutions; /* NULL for no analysis */
    Omissions *omissions;
    Label version;
    Text json; /* of the view in hand */
} StaticSite;

static const Settings *settings_of(const StaticSite *site)
{
    return &site->snapshot->site->folder.tournament.settings;
}

/* The page marks each line that only the live site has. Its links get the version, so that a
 * browser does not take scripts of an earlier release from its cache. */
static void add_page(Text *out, const char *page, const char *version)
{
    for (size_t length; *page; page += length) {
        length = strcspn(page, "\n");
        length += page[length] == '\n';
        if (memmem(page, length, " data-live", strlen(" data-live")))
            continue;
        const char *link = memmem(page, length, "\"assets/", strlen("\"assets/"));
        size_t before = link ? (size_t)(link + 1 - page) + strcspn(link + 1, "\"") : length;
        text_add_bytes(out, page, before);
        if (link)
            text_format(out, "?%s", version);
        text_add_bytes(out, page + before, length - before);
    }
}

static bool write_pages(const StaticSite *site, Error *error)
{
    Text text = {0};
    bool is_written = true;
    for (const EmbeddedFile *file = embedded_files; is_written && file->path; file++) {
        if (!string_starts_with(file->path, WEB_ROOT "assets/"))
            continue;
        text_add_bytes(&text, file->data, file->size);
        is_written = report_folder_write(site->out, file->path + strlen(WEB_ROOT), &text, error);
        text_truncate(&text, 0);
    }
    add_page(&text, embedded_find(WEB_ROOT "index.html")->data, site->version.text);
    is_written = is_written && report_folder_write(site->out, "index.html", &text, error);
    text_free(&text);
    return is_written;
}

static bool is_worth_packing(const StaticSite *site)
{
    return site->snapshot->games.count > LARGEST_PLAIN_REPORT ||
           (settings_of(site)->game->write_picture && site->json.length > LARGEST_PLAIN_PICTURES);
}

/* Writes the view in hand, and frees `name`. The summary tells the page the version, and every
 * other view is labelled with it, so the page never takes one of another report. */
static bool deliver(StaticSite *site, char *name, Error *error)
{
    Text packed = {0};
    bool is_made = true;
    if (is_worth_packing(site)) {
        text_add_char(&packed, '"');
        is_made = pack_text(&site->json, &packed, error);
        text_add_char(&packed, '"');
    }
    char *label = string_equal(name, "summary") ? string_copy(name)
                                                : string_format("%s %s", name, site->version.text);
    bool is_written =
        is_made && report_folder_write_view(site->out, name, label,
                                            packed.length ? &packed : &site->json, error);
    free(label);
    free(name);
    text_free(&packed);
    text_truncate(&site->json, 0);
    return is_written;
}

/* The games were played without pictures, and the folder's rules cannot be changed. So a mistake
 * in `picture` must not cost the whole report. */
static bool learn_game(StaticSite *site, const ReplayedGame *replay, PictureUse *pictures,
                       Error *error)
{
    const cJSON *moves = json_get(replay->record, "moves");
    Strings *failures = &site->omissions->pictures;
    if (failures->count < MOST_FAILED_PICTURES) {
        if (known_lines_learn(settings_of(site), moves, WITH_PICTURES, error))
            return true;
        if (error->status != STATUS_USAGE)
            return false;
        strings_add(failures, error->message);
    }
    *pictures = WITHOUT_PICTURES;
    return known_lines_learn(settings_of(site), moves, WITHOUT_PICTURES, error);
}

static void add_view(StaticSite *site, ReplayedGame *replay, PictureUse pictures)
{
    Analysis analysis = {0};
    if (site->solutions)
        analysis = analysis_make(&replay->history, site->solutions);
    bool has_values = analysis_unknown_count(&analysis) < analysis.length;
    game_view_write(replay, has_values ? &analysis : NULL, pictures, &site->json);
    analysis_free(&analysis);
}

/* Fails only if the rules do. */
static bool add_game(StaticSite *site, const Result *result, Error *error)
{
    const Site *source = site->snapshot->site;
    const Game *game = settings_of(site)->game;
    ReplayedGame replay;
    Error problem;
    PictureUse pictures = WITH_PICTURES;
    bool is_read = public_record_read(source, result, &replay, &problem);
    bool is_fine = !is_read || !game->source || learn_game(site, &replay, &pictures, error);
    if (is_fine && is_read && public_record_play(source, &replay, &problem))
        add_view(site, &replay, pictures);
    else if (is_fine)
        strings_add(&site->omissions->replays, problem.message);
    replayed_game_free(&replay);
    return is_fine && game_check(game, error);
}

/* A game's first six hex digits tell its shard, so the page needs no index to find it. */
static bool write_games(StaticSite *site, size_t shards, Error *error)
{
    size_t count = site->snapshot->games.count;
    PlayedGame *games = allocate(count + 1, sizeof *games);
    memcpy(games, site->snapshot->games.items, count * sizeof *games);
    qsort(games, count, sizeof *games, played_games_compare_ids);

    bool is_written = true;
    for (size_t shard = 0, next = 0; is_written && shard < shards; shard++) {
        json_open_array(&site->json, NULL);
        while (is_written && next < count && (games[next].result->id >> 40) * shards >> 24 == shard)
            is_written = add_game(site, games[next++].result, error);
        json_close_array(&site->json);
        is_written = is_written && deliver(site, string_format("games-%zu", shard), error);
    }
    free(games);
    return is_written;
}

static bool write_summary(StaticSite *site, size_t shards, Error *error)
{
    Text members = {0};
    json_int(&members, "shards", (int64_t)shards);
    json_bool(&members, "is_analysed", site->solutions != NULL);
    bool is_made = positions_write_start(settings_of(site), WITH_PICTURES, &members, error);
    if (!is_made &&
        positions_write_start(settings_of(site), WITHOUT_PICTURES, &members, &(Error){0})) {
        strings_add(&site->omissions->pictures, error->message);
        is_made = true;
    }
    summary_view_write(site->snapshot, members.data, &site->json);
    text_free(&members);
    return is_made && deliver(site, string_copy("summary"), error);
}

static bool write_views(StaticSite *site, Error *error)
{
    const Snapshot *snapshot = site->snapshot;
    size_t shards = snapshot->games.count / GAMES_IN_A_SHARD + 1;
    if (!write_summary(site, shards, error))
        return false;
    crosstable_view_write(snapshot, &site->json);
    if (!deliver(site, string_copy("crosstable"), error))
        return false;
    if (snapshot->standings.tournament->drawn_format) {
        stages_view_write(snapshot, &site->json);
        if (!deliver(site, string_copy("stages"), error))
            return false;
    }
    for (size_t place = 0; place < site_entries(snapshot->site)->count; place++) {
        entry_view_write(snapshot, place, &site->json);
        if (!deliver(site, string_format("entry-%zu", place), error))
            return false;
    }
    return write_games(site, shards, error);
}

bool static_site_write(const char *out, const Snapshot *snapshot, const Solutions *solutions,
                       Omissions *omissions, Error *error)
{
    StaticSite site = {
        out, snapshot, solutions, omissions, site_version(snapshot->site, snapshot->games.count),
        {0}};
    bool is_written =
        report_folder_clear(out, error) && write_views(&site, error) && write_pages(&site, error);
    text_free(&site.json);
    return is_written;
}
