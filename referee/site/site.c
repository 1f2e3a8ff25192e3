#include "site/site.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

#include "site/pseudonyms.h"
#include "tournament/folder_paths.h"

static Students public_students(const Site *site, const Students *students)
{
    Students copy = {0};
    for (size_t i = 0; i < students->count; i++) {
        const char *name = student_public_name(&students->items[i]);
        LIST_ADD(&copy,
                 (Student){.display_name = site->privacy.anonymous ? NULL : string_copy(name)});
    }
    return copy;
}

/* Even the size of a team, or the time of an upload, could give a pseudonym away. */
static void copy_students(const Site *site, const Entry *entry, Entry *copy)
{
    if (site->privacy.anonymous)
        return;
    entry_set_members(copy, public_students(site, &entry->members));
    if (entry->members.count == 0)
        copy->display_name =
            string_copy(student_public_name(&(Student){.display_name = entry->display_name}));
    copy->match = string_copy(entry->match);
    copy->submitted = string_copy(entry->submitted);
    copy->late = entry->late;
}

static Entry public_entry(const Site *site, const Entry *entry)
{
    Entry copy = {
        .name = string_copy(site_public_name(site, entry->name)),
        .kind = entry->kind,
        .source = entry->kind == ENTRY_BUILTIN ? string_copy(entry->source) : NULL,
        .is_opponent = entry->is_opponent,
        .problem = string_copy(entry_problem(entry)), /* a fault's detail is public */
    };
    if (site_shows_evidence(site))
        copy.evidence = string_copy(entry->evidence);
    /* Few in a class may write in one language, so it could give a pseudonym away. */
    if (entry->waits_for)
        copy.waits_for = string_copy(site->privacy.anonymous ? WAITS_FOR_A_FIX : entry->waits_for);
    copy_students(site, entry, &copy);
    return copy;
}

/* Entries are kept in the order of their names. So pseudonyms also hide the order of the real
 * ones, which would give them away. */
static void copy_entries(Site *site, const Tournament *real)
{
    Tournament *copy = &site->folder.tournament;
    copy->settings = real->settings;
    copy->drawn_format = real->drawn_format;
    copy->stages = real->stages;
    copy->rounds = real->rounds;
    copy->grading.is_on = real->grading.is_on; /* the exam stays secret */
    for (size_t i = 0; i < real->entries.count; i++)
        entries_put(&copy->entries, public_entry(site, &real->entries.items[i]));
    copy->missing = public_students(site, &real->missing);
}

static void copy_schedule(Site *site, const Folder *real)
{
    const Entries *entries = &real->tournament.entries;
    size_t *places = allocate(entries->count + 1, sizeof *places);
    for (size_t i = 0; i < entries->count; i++)
        site_find_entry(site, site_public_name(site, entries->items[i].name), &places[i]);

    size_t count = real->schedule.count;
    Pairing *pairings = allocate(count + 1, sizeof *pairings);
    for (size_t i = 0; i < count; i++) {
        pairings[i] = real->schedule.items[i];
        for (int seat = 0; seat < 2; seat++)
            pairings[i].entries[seat] = (uint16_t)places[pairings[i].entries[seat]];
        index_set(&site->by_id, pairings[i].id, i);
    }
    site->folder.schedule = (Schedule){pairings, count, count};
    site->folder.stages = stages_reordered(&real->stages, places);
    free(places);
}

static void copy_games(Site *site, const Folder *real)
{
    size_t count = real->schedule.count;
    site->results = allocate(count + 1, sizeof *site->results);
    site->played = (PlayedGames){allocate(count + 1, sizeof(PlayedGame)), 0, count};
    PlayedGames played = ledger_played_games(&real->ledger, &real->schedule);
    size_t hidden = 0;
    while (hidden < played.count && site_hides_when(site, played.items[hidden].result))
        hidden++;
    list_sort(played.items, hidden, sizeof *played.items, played_games_compare_ids);
    for (size_t i = 0; i < played.count; i++)
        site_add_game(site, played.items[i].result);
    free(played.items);
}

static bool open_sources(Site *site, const Folder *real, Error *error)
{
    if (real->log >= 0) {
        site->folder.log = fcntl(real->log, F_DUPFD_CLOEXEC, 0);
        if (site->folder.log < 0)
            return fail_host(error, "cannot read %s/" LOG_FILE ": %m", real->path);
    }
    if (getrandom(&site->edition, sizeof site->edition, 0) < 0)
        return fail_host(error, "cannot draw a version for the site: %m");
    if (site->privacy.anonymous)
        site->pseudonyms = pseudonyms_load(real->path, &real->tournament.entries, error);
    return !site->privacy.anonymous || site->pseudonyms;
}

Site *site_make(const Folder *folder, Privacy privacy, const Site *earlier, Error *error)
{
    Site *site = allocate(1, sizeof *site);
    site->privacy = privacy;
    site->folder = (Folder){.path = string_copy(folder->path), .log = -1};
    site->holders = 1;
    if (!folder->tournament.is_by_lot)
        site->by_lot_from = earlier ? earlier->by_lot_from : folder->log_length;
    if (!open_sources(site, folder, error)) {
        site_release(site);
        return NULL;
    }
    copy_entries(site, &folder->tournament);
    copy_schedule(site, folder);
    copy_games(site, folder);
    return site;
}

Site *site_hold(Site *site)
{
    site->holders++;
    return site;
}

void site_release(Site *site)
{
    if (!site || --site->holders > 0)
        return;
    folder_close(&site->folder);
    cJSON_Delete(site->pseudonyms);
    index_free(&site->by_id);
    free(site->results);
    free(site->played.items);
    free(site);
}

bool site_add_game(Site *site, const Result *result)
{
    size_t place = 0;
    if (!index_find(&site->by_id, result->id, &place) || site->results[place].attempt > 0)
        return false;
    site->results[place] = *result;
    site->played.items[site->played.count++] =
        (PlayedGame){&site->folder.schedule.items[place], &site->results[place]};
    return true;
}

Label site_version(const Site *site, size_t games)
{
    Label label;
    snprintf(label.text, sizeof label.text, "%" PRIx64 ".%zu", site->edition, games);
    return label;
}

const char *site_public_name(const Site *site, const char *name)
{
    if (!site->privacy.anonymous)
        return name;
    const char *pseudonym = name ? json_get_string(site->pseudonyms, name) : NULL;
    return pseudonym ? pseudonym : "withdrawn";
}

const char *site_real_name(const Site *site, const char *public_name)
{
    const Entry *entry = entries_find(site_entries(site), public_name);
    if (!entry || !site->privacy.anonymous)
        return entry ? entry->name : NULL;
    for (const cJSON *pair = site->pseudonyms->child; pair; pair = pair->next)
        if (string_equal(cJSON_GetStringValue(pair), public_name))
            return pair->string;
    return NULL;
}

bool site_find_entry(const Site *site, const char *public_name, size_t *place)
{
    const Entry *entry = entries_find(site_entries(site), public_name);
    if (entry)
        *place = (size_t)(entry - site_entries(site)->items);
    return entry != NULL;
}
