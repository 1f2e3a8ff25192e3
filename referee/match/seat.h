/* The protocol with one engine, for one game. Facts come in, in any order, and seat_judge says what
 * they amount to; so every race is a unit test, with no process and no sleep. */
#pragma once

#include "base/line_splitter.h"
#include "match/bank.h"
#include "match/diagnosis/diagnosis.h"
#include "match/excerpt.h"
#include "match/stopwatch.h"
#include "protocol/reply.h"

typedef enum { AWAITING_NOTHING, AWAITING_READY, AWAITING_MOVE } Awaiting;

typedef struct {
    const Settings *settings;
    int number; /* 1 or 2 */
    bool was_ready;
    int moves_made;
    Bank bank;

    Awaiting awaiting;
    History history; /* of the last turn */
    MoveList legal;
    bool has_reply;
    Reply reply;
    size_t note_bytes;

    /* The owner sets these as it learns of them. */
    bool is_output_closed, is_input_closed, has_ended;
    ProcessExit process_exit;
    bool is_probed; /* its time ran out, and we are trying to find out why */
    bool was_idle, left_input_unread;
    Probed probed;
    bool was_sent_others; /* messages of another kind than the one that it failed */
    bool has_answered_others;
    Text unfinished_at_deadline;

    LineSplitter splitter;
    Excerpt log, chatter, errors, output_after_probe, errors_after_probe;
    bool is_log_line_open;
} Seat;

typedef enum { VERDICT_WAIT, VERDICT_ANSWERED, VERDICT_FAILED, VERDICT_HOST_FAILED } VerdictKind;

typedef struct {
    VerdictKind kind;
    Failure failure;   /* with VERDICT_FAILED */
    bool is_estimated; /* it rests on stopwatch_estimate */
} Verdict;

/* Begins a game. The seat is all zeros, or was used before. */
void seat_reset(Seat *seat, const Settings *settings, int number);
void seat_free(Seat *seat);

/* Each adds the message to send. */
void seat_ask_ready(Seat *seat, int32_t seed, Text *message);
void seat_ask_move(Seat *seat, const History *history, Text *message);
void seat_tell_end(Seat *seat, const History *history, int winner, Reason reason, Text *message);

/* From now on its output is kept apart, and is no answer. */
void seat_begin_probe(Seat *seat);
/* PROBE_SAME is the message that it failed. */
typedef enum { PROBE_SAME, PROBE_START, PROBE_TURN, PROBE_END } ProbeMessage;
void seat_write_probe(Seat *seat, ProbeMessage kind, int32_t seed, Text *message);
bool seat_has_printed_since_probe(const Seat *seat);
/* Adds the messages that bring a new process to the one that this failed. */
void seat_write_rerun(const Seat *seat, int32_t seed, Text *messages);

void seat_on_line(Seat *seat, const char *line, size_t length, bool is_too_long);
void seat_on_errors(Seat *seat, const char *bytes, size_t length);

/* For the awaited answer, as the engine was told it. */
Nanos seat_limit(const Seat *seat);
/* The most that the awaited answer may be billed. */
Nanos seat_allowance(const Seat *seat);
Verdict seat_judge(const Seat *seat, const Stopwatch *watch);

/* After VERDICT_ANSWERED. Returns the reply's note, or NULL. */
const char *seat_accept(Seat *seat, Timing timing);
/* After VERDICT_FAILED, once the process has ended. `known` has the failure, the timing and what
 * is known of the program; the seat adds the rest. */
Fault seat_diagnose(const Seat *seat, Symptoms known);

void seat_write_log(const Seat *seat, Text *out);
