#include "tournament/standings.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"

/* Our diagnoses have far fewer causes. The limit keeps an edited log from slowing the count. */
enum { MOST_FAULT_KINDS = 64 };

const char *row_status_name(RowStatus status)
{
    return status == ROW_OK ? "ok" : status == ROW_BROKEN ? "broken" : "missing";
}

void fault_kinds_add(FaultKinds *kinds, const Result *result, int seat)
{
    bool is_cause_known = result->winner != NO_WINNER || seat == 1;
    bool any_cause = !is_cause_known || kinds->count >= MOST_FAULT_KINDS;
    for (size_t i = 0; i < kinds->count; i++) {
        FaultKind *kind = &kinds->items[i];
        if (kind->reason == result->reason && (any_cause || kind->cause == result->cause)) {
            kind->count++;
            return;
        }
    }
    LIST_ADD(kinds, (FaultKind){(Reason)result->reason, is_cause_known ? result->cause : 0, 1,
                                *result, seat});
}

static void count_fault(StandingsRow *row, const Result *result, int seat)
{
    row->faults++;
    fault_kinds_add(&row->fault_kinds, result, seat);
}

/* When neither started, a Result has player 1's cause only. Player 2's fault is counted last, as
 * one more of the way in which that entry fails to start. */
static void count_faults(Standings *standings, const PlayedGames *games)
{
    StandingsRow *rows = standings->rows.items;
    for (size_t i = 0; i < games->count; i++) {
        PlayedGame game = games->items[i];
        int seat = game.result->winner == 1 ? 2 : 1;
        if (result_is_fault_of(game.result, seat))
            count_fault(&rows[game.pairing->entries[seat - 1]], game.result, seat);
    }
    for (size_t i = 0; i < games->count; i++) {
        PlayedGame game = games->items[i];
        if (game.result->winner == NO_WINNER)
            count_fault(&rows[game.pairing->entries[1]], game.result, 2);
    }
}

static int compare_fault_kinds(const void *left, const void *right)
{
    const FaultKind *a = left;
    const FaultKind *b = right;
    if (a->count != b->count)
        return b->count - a->count;
    if (a->reason != b->reason)
        return (int)a->reason - (int)b->reason;
    return (a->cause > b->cause) - (a->cause < b->cause);
}

void fault_kinds_sort(FaultKinds *kinds)
{
    LIST_SORT(kinds, compare_fault_kinds);
}

static bool never_started(const StandingsRow *row)
{
    int failed_starts = 0;
    for (size_t i = 0; i < row->fault_kinds.count; i++)
        if (row->fault_kinds.items[i].reason == REASON_NO_START)
            failed_starts += row->fault_kinds.items[i].count;
    return failed_starts > 0 && failed_starts == score_games(row->score);
}

static void finish_row(StandingsRow *row)
{
    fault_kinds_sort(&row->fault_kinds);
    if (entry_is_broken(row->entry) || never_started(row))
        row->status = ROW_BROKEN;
}

/* Two deterministic engines that repeat a game have shown us nothing new. */
static bool is_repeat(Index *seen, PlayedGame game)
{
    uint64_t who = (uint64_t)game.pairing->entries[0] << 24 |
                   (uint64_t)game.pairing->entries[1] << 8 | (uint8_t)game.result->winner;
    uint64_t key = scramble(who + 1) ^ game.result->moves;
    if (index_find(seen, key, NULL))
        return true;
    index_set(seen, key, 0);
    return false;
}

static void rate(Standings *standings, const PlayedGames *games)
{
    size_t count = standings->rows.count;
    RatedScore *scores = allocate(count * count, sizeof *scores);
    Index seen = {0};
    for (size_t i = 0; i < games->count; i++) {
        PlayedGame game = games->items[i];
        int winner = (int)game.result->winner;
        if (game.result->reason == REASON_NO_START || winner == NO_WINNER || is_repeat(&seen, game))
            continue;
        for (int seat = 1; seat <= 2; seat++) {
            const uint16_t *places = game.pairing->entries;
            RatedScore *score = &scores[places[seat - 1] * count + places[2 - seat]];
            score->games++;
            score->half_points += winner == seat ? 2 : winner == 0 ? 1 : 0;
        }
    }
    index_free(&seen);

    Rating *ratings = allocate(count, sizeof *ratings);
    ratings_fit(scores, count, ratings);
    for (size_t i = 0; i < count; i++)
        standings->rows.items[i].rating = ratings[i];
    free(ratings);
    free(scores);
}

static int compare_rows(const void *left, const void *right)
{
    const StandingsRow *a = left;
    const StandingsRow *b = right;
    if (a->entry->is_opponent != b->entry->is_opponent)
        return a->entry->is_opponent ? 1 : -1;
    int order = a->placing.rank - b->placing.rank;
    order = order ? order : placings_compare(&a->placing, &b->placing);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

/* Until they are sorted, the rows are in the order of the entries. */
static void add_entry_rows(Standings *standings)
{
    const Tournament *tournament = standings->tournament;
    Placing *placings = allocate(tournament->entries.count, sizeof *placings);
    tournament_format(tournament)
        ->rank(tournament, standings->stages, &standings->scores, placings);
    for (size_t i = 0; i < tournament->entries.count; i++) {
        const Entry *entry = &tournament->entries.items[i];
        standings->rows.items[standings->rows.count++] = (StandingsRow){
            .entry = entry,
            .place = i,
            .name = entry->name,
            .display_name = entry->display_name,
            .student_id = entry->student_id,
            .placing = placings[i],
            .score = standings->scores.totals[i],
        };
    }
    free(placings);
}

Standings standings_make(const Tournament *tournament, const Stages *stages,
                         const Schedule *schedule, const PlayedGames *games)
{
    size_t count = tournament->entries.count;
    Standings standings = {.tournament = tournament,
                           .stages = stages,
                           .played = games->count,
                           .scheduled = schedule_game_count(tournament, stages, schedule),
                           .scores = scores_make(count, games)};
    standings.rows.items = allocate(count + tournament->missing.count, sizeof(StandingsRow));
    add_entry_rows(&standings);
    count_faults(&standings, games);
    for (size_t i = 0; i < count; i++)
        finish_row(&standings.rows.items[i]);
    rate(&standings, games);
    LIST_SORT(&standings.rows, compare_rows);

    for (size_t i = 0; i < tournament->missing.count; i++)
        standings.rows.items[standings.rows.count++] = (StandingsRow){
            .display_name = tournament->missing.items[i].display_name,
            .student_id = tournament->missing.items[i].student_id,
            .status = ROW_MISSING,
            .rating = {NAN, NAN, NAN},
        };
    return standings;
}

void standings_free(Standings *standings)
{
    for (size_t i = 0; i < standings->rows.count; i++)
        free(standings->rows.items[i].fault_kinds.items);
    free(standings->rows.items);
    scores_free(&standings->scores);
    *standings = (Standings){0};
}
