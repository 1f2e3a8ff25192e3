#include "tournament/record.h"

#include <assert.h>
#include <stdlib.h>

#include "base/json_write.h"
#include "base/version.h"
#include "protocol/game_json.h"
#include "tournament/tournament.h"

static void open_line(Text *out, const char *type)
{
    json_open_object(out, NULL);
    json_int(out, "format", FORMAT_VERSION);
    json_string(out, "type", type);
}

static void open_event(Text *out, const char *type, GameId id, int attempt)
{
    assert(attempt >= 1);
    open_line(out, type);
    json_string(out, "id", game_id_label(id).text);
    json_int(out, "attempt", attempt);
}

static void close_event(Text *out)
{
    json_close_object(out);
    text_add_char(out, '\n');
}

static void write_time(Text *out, const char *key, time_t time)
{
    struct tm parts;
    Label label;
    strftime(label.text, sizeof label.text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&time, &parts));
    json_string(out, key, label.text);
}

static void write_pair(Text *out, const char *key, const char *const pair[2])
{
    json_open_array(out, key);
    json_string(out, NULL, pair[0]);
    json_string(out, NULL, pair[1]);
    json_close_array(out);
}

static void write_identity(Text *out, const GameIdentity *identity)
{
    game_json_write(out, identity->settings->game, &identity->settings->options);
    write_pair(out, "players", identity->names);
    write_pair(out, "fingerprints", identity->fingerprints);
    json_open_array(out, "seeds");
    json_int(out, NULL, identity_seed(identity, 1));
    json_int(out, NULL, identity_seed(identity, 2));
    json_close_array(out);
    if (identity->stage > 0)
        json_int(out, "stage", identity->stage);
    json_int(out, "round", identity->round);
}

static void write_moves(Text *out, const Match *match)
{
    json_int(out, "opening", match->opening);
    json_moves(out, "moves", match->history.moves, match->history.length);
    /* So that a reader can tell whose each time is, without running a rules file. */
    if (match->history.game->source)
        json_string(out, "movers", match->movers);
    json_open_array(out, "ms");
    for (int i = 0; i < match->history.length; i++)
        json_milliseconds(out, NULL, match->billed[i]);
    json_close_array(out);
    if (match->has_notes) {
        json_open_array(out, "notes");
        text_add(out, text_string(&match->notes));
        json_close_array(out);
    }
}

static void write_fault_members(Text *out, const Fault *fault, int seat)
{
    json_int(out, "player", seat);
    json_int(out, "ply", fault->ply);
    json_string(out, "cause", fault->cause);
    json_milliseconds(out, "billed_ms", fault->timing.billed);
    json_milliseconds(out, "wall_ms", fault->timing.wall);
    json_milliseconds(out, "cpu_ms", fault->timing.cpu);
    json_milliseconds(out, "wait_ms", fault->timing.wait);
    json_string(out, "evidence", fault->evidence ? fault->evidence : "");
}

static void write_verdict(Text *out, const Match *match)
{
    static const char *const details[] = {"The game was drawn.", "Player 1 won by the rules.",
                                          "Player 2 won by the rules."};
    int winner = match_winner(match);
    if (winner == NO_WINNER)
        json_null(out, "winner");
    else
        json_int(out, "winner", winner);
    json_string(out, "reason", reason_name(match_reason(match)));

    int seat = match_fault(match, 1) ? 1 : 2;
    const Fault *fault = match_fault(match, seat);
    const char *plain =
        match->exam_seat ? "It answered a position of the exam." : details[winner > 0 ? winner : 0];
    json_string(out, "detail", fault ? fault->detail : plain);
    if (fault) {
        json_open_object(out, "fault");
        write_fault_members(out, fault, seat);
        json_close_object(out);
    }
    if (fault && winner == NO_WINNER) {
        json_open_object(out, "second_fault");
        write_fault_members(out, match_fault(match, 2), 2);
        json_string(out, "detail", match_fault(match, 2)->detail);
        json_close_object(out);
    }
}

void record_write_game(Text *out, const GameIdentity *identity, int attempt, const Match *match,
                       time_t finished, const RecordHost *host)
{
    open_event(out, identity->exam_seat ? "exam" : "game", identity_id(identity), attempt);
    write_identity(out, identity);
    write_moves(out, match);
    write_verdict(out, match);
    write_time(out, "finished", finished);
    json_string(out, "host", host->name);
    if (host->lacks_schedstat)
        json_string(out, "clock", "sampled");
    json_string(out, "version", REFEREE_VERSION);
    close_event(out);
}

void record_write_void(Text *out, GameId id, int attempt, int stage, const char *why, time_t at)
{
    open_event(out, "void", id, attempt);
    if (stage > 0)
        json_int(out, "stage", stage);
    json_string(out, "why", why ? why : "");
    write_time(out, "at", at);
    close_event(out);
}

static void write_names(Text *out, const char *key, const Entries *entries, const uint16_t *places,
                        size_t count)
{
    json_open_array(out, key);
    for (size_t i = 0; i < count; i++)
        json_string(out, NULL, entries->items[places[i]].name);
    json_close_array(out);
}

static void write_field(Text *out, const Entries *entries, const Stages *stages)
{
    EntryPlaces left_out = stages_left_out(stages, entries);
    write_names(out, "seeding", entries, stages->seeding.items, stages->seeding.count);
    write_names(out, "left_out", entries, left_out.items, left_out.count);
    free(left_out.items);
}

void record_write_stage(Text *out, const Entries *entries, const Stages *before, const Stage *stage,
                        time_t at)
{
    open_line(out, "stage");
    json_int(out, "stage", (int64_t)before->drawn.count + 1);
    json_open_array(out, "pairings");
    for (size_t i = 0; i < stage->pairs.count; i++)
        write_names(out, NULL, entries, stage->pairs.items[i].entries, 2);
    json_close_array(out);
    write_names(out, "byes", entries, stage->byes.items, stage->byes.count);
    if (before->drawn.count == 0)
        write_field(out, entries, before);
    write_time(out, "at", at);
    close_event(out);
}
