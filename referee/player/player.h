/* An engine at one seat: its process, its side of the protocol and its clock. A game goes
 *
 *     player_start  -> READY
 *     player_ask    -> MOVE      any number of times, about any position
 *     player_finish -> FINISHED  and then the player can start another game
 *
 * FAULT or HOST_FAILED can come in place of READY or MOVE. The process is then gone, and only
 * player_finish and player_close are left. */
#pragma once

#include <uv.h>

#include "match/bank.h"
#include "player/doubt.h"
#include "rules/history.h"

typedef struct Player Player;

typedef enum {
    ANSWER_READY,
    ANSWER_MOVE,
    ANSWER_FAULT,       /* the engine's, unless the doubt is reasonable */
    ANSWER_HOST_FAILED, /* ours or the host's: it must cost the engine nothing */
    ANSWER_FINISHED,
} AnswerKind;

/* The pointers last until the next call on the player. */
typedef struct {
    AnswerKind kind;
    Move move; /* always legal */
    Timing timing;
    Nanos bank_left; /* after a move */
    /* The reply's score, depth, nodes, pv and comment as a JSON object, or NULL. */
    const char *note;
    const Fault *fault;
    const Doubt *doubt; /* with FAULT and HOST_FAILED */
} Answer;

/* Never called from within a player_ function, or after player_close. It may call any of them. */
typedef void (*AnswerHandler)(void *owner, const Answer *answer);

/* `core` is as in Launch. The settings are copied. */
Player *player_open(uv_loop_t *loop, const Settings *settings, int core, AnswerHandler on_answer,
                    void *owner);
/* At any time. The loop must run on, to free the player. */
void player_close(Player *player);

/* `program` must last until FINISHED or player_close. A broken one is a FAULT. With
 * `reuse` set, a player keeps its process, and must be given the same program each time. */
void player_start(Player *player, const Program *program, int seat, int32_t seed);
/* For an engine that has only ever run out its start-up limit: it fails as soon as it waits for
 * input.
 */
void player_doubt_start(Player *player, bool is_hopeless);
/* Before player_start: whether it will be asked for one move only. See settings_for_lone_move. */
void player_expect_lone_move(Player *player, bool is_lone);
/* For an owner that keeps it waiting for long: it is paused off turn even if it is not confined. */
void player_always_pause(Player *player);
/* After READY, in a game that an earlier process began: the bank goes on from that one's. */
void player_resume_bank(Player *player, const Bank *earlier);
void player_ask(Player *player, const History *history);
/* `winner` is 1, 2, or 0 for a draw. */
void player_finish(Player *player, const History *history, int winner, Reason reason);
/* For a game that we may be breaking off: to the engine, its opponent then ran out of time. */
void player_finish_early(Player *player, const History *history);

/* This game's stderr and chatter, cleaned and capped. Lasts until the next call on the player. */
const Text *player_log(Player *player);
/* For usage.h, once it has answered. 0 if the warden was lost. */
pid_t player_warden(const Player *player);
/* Of the last process that ended. */
int64_t player_peak_memory(const Player *player);

/* Shows each line as it passes, uncleaned and without its newline: '>' to the engine, '<' from
 * it. It gets the player's owner, and must not call the player. */
typedef void (*TranscriptHandler)(void *owner, char direction, const char *line, size_t length);
void player_show_transcript(Player *player, TranscriptHandler on_line);

/* For an owner that must not wait for a rules file. It is asked which rule forbids a move, and
 * FAULT follows once it has told. */
typedef void (*RuleHandler)(void *owner, const History *history, const char *move);
void player_ask_owner_for_rules(Player *player, RuleHandler on_illegal_move);
void player_tell_broken_rule(Player *player, const char *rule);
