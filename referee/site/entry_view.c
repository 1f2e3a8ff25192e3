/* One entry's games, faults and use of time. */
#include <math.h>
#include <stdlib.h>

#include "analysis/replayed_bank.h"
#include "base/json_write.h"
#include "site/records.h"
#include "site/views.h"

/* Times are only in the log, and an entry may have any number of games there. */
enum { TIMED_GAMES = 200, TENTHS = 10 };

typedef struct {
    PlayedGame game;
    int seat;
    int opponent;
} Meeting;

typedef LIST_OF(Meeting) Meetings;

typedef struct {
    int games, moves;
    double limit_ms, total_ms, slowest_ms;
    int tenths[TENTHS + 1];      /* of the limit; the last is for moves that needed the margin */
    double most_used_ms;         /* of a bank, in one game */
    int bank_tenths[TENTHS + 1]; /* games by the share that they used; the last ran out */
} Times;

static Meetings find_meetings(const Snapshot *snapshot, size_t place)
{
    Meetings meetings = {0};
    for (size_t i = 0; i < snapshot->games.count; i++) {
        PlayedGame game = snapshot->games.items[i];
        int seat = pairing_seat(game.pairing, place);
        if (seat)
            LIST_ADD(&meetings, (Meeting){game, seat, game.pairing->entries[2 - seat]});
    }
    return meetings;
}

static void count_move(Times *times, double ms)
{
    times->moves++;
    times->total_ms += ms;
    times->slowest_ms = fmax(times->slowest_ms, ms);
    if (times->limit_ms > 0)
        times->tenths[(int)fmin(floor(ms / times->limit_ms * TENTHS), TENTHS)]++;
}

static void count_moves(Times *times, const ReplayedGame *replay, int seat)
{
    const cJSON *ms = cJSON_GetArrayItem(json_get(replay->record, "ms"), 0);
    for (int ply = 1; ms && ply <= replay->plies; ply++, ms = ms->next)
        if (ply > replay->opening && replayed_game_mover(replay, ply) == seat &&
            ms->valuedouble >= 0)
            count_move(times, ms->valuedouble);
}

static bool has_run_out(const ReplayedGame *replay, const Bank *bank, int seat)
{
    RecordedFault fault;
    return string_equal(replay->reason, reason_name(REASON_TIMEOUT)) &&
           replayed_game_fault(replay, seat, &fault) && bank_sets_limit(bank);
}

/* The share is of all that the game gave it: the bank, and the increments that it could spend. */
static void count_bank(Times *times, const ReplayedGame *replay, const Settings *settings, int seat)
{
    Bank bank = replayed_bank(replay, settings, seat, replay->plies);
    if (has_run_out(replay, &bank, seat)) {
        times->bank_tenths[TENTHS]++;
    } else if (bank.moves.count > 0) {
        Nanos given = bank.spent + bank_balance(&bank) - settings->increment;
        times->bank_tenths[(int)fmin((double)bank.spent / (double)given * TENTHS, TENTHS - 1)]++;
    }
    times->most_used_ms = fmax(times->most_used_ms, in_milliseconds(bank.spent));
    bank_free(&bank);
}

static Times measure_times(const Site *site, const Meetings *meetings)
{
    const Settings *settings = &site->folder.tournament.settings;
    Times times = {.limit_ms = in_milliseconds(settings->time)};
    for (; (size_t)times.games < meetings->count && times.games < TIMED_GAMES; times.games++) {
        const Meeting *meeting = &meetings->items[meetings->count - 1 - (size_t)times.games];
        ReplayedGame replay;
        Error ignored;
        if (public_record_read(site, meeting->game.result, &replay, &ignored)) {
            count_moves(&times, &replay, meeting->seat);
            if (settings->bank)
                count_bank(&times, &replay, settings, meeting->seat);
        }
        replayed_game_free(&replay);
    }
    return times;
}

static void write_tenths(const int *tenths, Text *out)
{
    json_open_array(out, "tenths");
    for (int i = 0; i <= TENTHS; i++)
        json_int(out, NULL, tenths[i]);
    json_close_array(out);
}

static void write_times(const Times *times, bool has_bank, Text *out)
{
    json_open_object(out, "times");
    json_int(out, "games", times->games);
    json_int(out, "moves", times->moves);
    json_number(out, "mean", times->moves ? times->total_ms / times->moves : 0);
    json_number(out, "slowest", times->slowest_ms);
    write_tenths(times->tenths, out);
    if (has_bank) {
        json_open_object(out, "bank");
        json_number(out, "most_used", times->most_used_ms);
        write_tenths(times->bank_tenths, out);
        json_close_object(out);
    }
    json_close_object(out);
}

static int compare_meetings(const void *left, const void *right)
{
    const Meeting *a = left;
    const Meeting *b = right;
    if (a->game.pairing->round != b->game.pairing->round)
        return a->game.pairing->round - b->game.pairing->round;
    return a->opponent != b->opponent ? a->opponent - b->opponent : a->seat - b->seat;
}

static void write_meetings(Meetings *meetings, Text *out)
{
    LIST_SORT(meetings, compare_meetings);
    json_open_array(out, "games");
    for (size_t i = 0; i < meetings->count; i++) {
        const Meeting *meeting = &meetings->items[i];
        const Result *result = meeting->game.result;
        json_open_array(out, NULL);
        json_string(out, NULL, game_id_label(result->id).text);
        json_int(out, NULL, meeting->opponent);
        json_int(out, NULL, meeting->seat);
        json_number(out, NULL, result->winner == NO_WINNER ? NAN : (double)result->winner);
        json_string(out, NULL, reason_name(result->reason));
        json_int(out, NULL, result->plies);
        json_int(out, NULL, meeting->game.pairing->round);
        json_close_array(out);
    }
    json_close_array(out);
}

static void write_fault_kind(const Site *site, const FaultKind *kind, Text *out)
{
    ReplayedGame replay;
    RecordedFault fault = {.detail = "", .evidence = ""};
    Error ignored;
    if (public_record_read(site, &kind->example, &replay, &ignored))
        replayed_game_fault(&replay, kind->seat, &fault);
    json_open_object(out, NULL);
    json_string(out, "reason", reason_name(kind->reason));
    json_int(out, "count", kind->count);
    json_string(out, "game", game_id_label(kind->example.id).text);
    json_string(out, "detail", fault.detail);
    if (*fault.evidence)
        json_string(out, "evidence", fault.evidence);
    json_close_object(out);
    replayed_game_free(&replay);
}

static void write_faults(const Snapshot *snapshot, size_t place, Text *out)
{
    json_open_array(out, "faults");
    for (size_t i = 0; i < snapshot->standings.rows.count; i++) {
        const StandingsRow *row = &snapshot->standings.rows.items[i];
        for (size_t k = 0; row->entry && row->place == place && k < row->fault_kinds.count; k++)
            write_fault_kind(snapshot->site, &row->fault_kinds.items[k], out);
    }
    json_close_array(out);
}

void entry_view_write(const Snapshot *snapshot, size_t place, Text *out)
{
    const Entry *entry = &site_entries(snapshot->site)->items[place];
    Meetings meetings = find_meetings(snapshot, place);
    Times times = measure_times(snapshot->site, &meetings);
    json_open_object(out, NULL);
    entry_names_write(snapshot->site, out);
    write_times(&times, snapshot->site->folder.tournament.settings.bank > 0, out);
    json_string(out, "problem", entry->problem);
    json_string(out, "evidence", entry->evidence);
    write_faults(snapshot, place, out);
    write_meetings(&meetings, out);
    json_close_object(out);
    free(meetings.items);
}
