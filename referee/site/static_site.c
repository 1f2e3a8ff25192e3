#include "site/static_site.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/json_write.h"
#include "os/files.h"
#include "site/known_lines.h"
#include "site/pack.h"
#include "site/records.h"

enum {
    GAMES_IN_A_SHARD = 100,
    MOST_FAILED_PICTURES = 5,            /* each may be a hang, which takes seconds to find */
    LARGEST_PLAIN_REPORT = 2000,         /* games; so that a small one can be searched as text */
    LARGEST_PLAIN_PICTURES = 256 * 1024, /* bytes in a file; the next picture is mostly the last */
};

#define WEB_ROOT "referee/site/web/"
#define MARKER "data/report.txt"

/* All that a report consists of. The page comes first, so that none is left without its data. */
static const char *const parts[] = {"index.html", "assets", "data"};

typedef struct {
    const char *out;
    const Snapshot *snapshot;
    const Solutions *solutions; /* NULL for no analysis */
    Omissions *omissions;
    Text json; /* of the view in hand */
} StaticSite;

static const Settings *settings_of(const StaticSite *site)
{
    return &site->snapshot->site->folder.tournament.settings;
}

bool static_site_check_place(const char *out, const char *tournament_folder, Error *error)
{
    if (path_exists(out) && !path_is_directory(out))
        return fail_usage(error, "%s is a file. Give --out a folder", out);
    if (path_holds(out, tournament_folder))
        return fail_usage(error,
                          "%s holds the tournament folder, so publishing it would publish the "
                          "submissions and the names. Give --out a folder of its own",
                          out);
    for (size_t i = 0; i < COUNT_OF(parts) && !path_exists_in(out, MARKER); i++)
        if (path_exists_in(out, parts[i]))
            return fail_usage(error,
                              "%s already has \"%s\", which no report wrote. Give --out a new or "
                              "empty folder",
                              out, parts[i]);
    return true;
}

static bool write_part(const char *out, const char *name, const Text *text, Error *error)
{
    char *path = path_join(out, name);
    char *folder = path_folder(path);
    bool is_written =
        directory_make(folder, error) && file_write(path, text_string(text), text->length, error);
    free(folder);
    free(path);
    return is_written;
}

/* An earlier report may have had the real names, so nothing of it may stay. */
static bool clear_place(const char *out, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *path = path_join(out, parts[i]);
        bool is_gone = tree_remove(path) || fail_host(error, "cannot remove %s: %m", path);
        free(path);
        if (!is_gone)
            return false;
    }
    Text note = {0};
    text_add(&note, "`referee report` wrote index.html, assets and data, and may replace them.\n");
    bool is_marked = write_part(out, MARKER, &note, error);
    text_free(&note);
    return is_marked;
}

/* The page marks each line that only the live site has. */
static void add_without_live_lines(Text *out, const char *page)
{
    for (size_t length; *page; page += length) {
        length = strcspn(page, "\n");
        length += page[length] == '\n';
        if (!memmem(page, length, " data-live", strlen(" data-live")))
            text_add_bytes(out, page, length);
    }
}

static bool write_pages(const char *out, Error *error)
{
    Text text = {0};
    bool is_written = true;
    for (const EmbeddedFile *file = embedded_files; is_written && file->path; file++) {
        if (!string_starts_with(file->path, WEB_ROOT "assets/"))
            continue;
        text_add_bytes(&text, file->data, file->size);
        is_written = write_part(out, file->path + strlen(WEB_ROOT), &text, error);
        text_truncate(&text, 0);
    }
    add_without_live_lines(&text, embedded_find(WEB_ROOT "index.html")->data);
    is_written = is_written && write_part(out, "index.html", &text, error);
    text_free(&text);
    return is_written;
}

static bool is_worth_packing(const StaticSite *site)
{
    return site->snapshot->games.count > LARGEST_PLAIN_REPORT ||
           (settings_of(site)->game->write_picture && site->json.length > LARGEST_PLAIN_PICTURES);
}

/* Writes the view in hand as a script, and frees `name`. */
static bool deliver(StaticSite *site, char *name, Error *error)
{
    Text script = {0};
    text_format(&script, "deliver(\"%s\", ", name);
    bool is_made = true;
    if (is_worth_packing(site)) {
        text_add_char(&script, '"');
        is_made = pack_text(&site->json, &script, error);
        text_add_char(&script, '"');
    } else {
        text_add(&script, text_string(&site->json));
    }
    text_add(&script, ");\n");

    char *file = string_format("data/%s.js", name);
    bool is_written = is_made && write_part(site->out, file, &script, error);
    free(file);
    free(name);
    text_free(&script);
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
    StaticSite site = {out, snapshot, solutions, omissions, {0}};
    bool is_written =
        clear_place(out, error) && write_views(&site, error) && write_pages(out, error);
    text_free(&site.json);
    return is_written;
}
