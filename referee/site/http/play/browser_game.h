/* The engine's side of one visitor's game: one version of it, with one seed and one bank, and one
 * process for as long as that can be kept. The browser keeps the moves, and sends them all each
 * time, so a new process can always carry on. */
#pragma once

#include "player/player.h"
#include "player/usage.h"
#include "rules_file/answers.h"
#include "rules_process/learn.h"

enum { HANDLE_BYTES = 16 };

/* How far the move that was last asked for has come. */
typedef enum {
    MOVE_UNASKED,
    MOVE_WAITING,
    MOVE_STARTING,
    MOVE_THINKING,
    MOVE_MADE,
    MOVE_FAULTED,
    MOVE_RULES_FAILED, /* in our own search, which is nobody's win */
    MOVE_HOST_FAILED,
} MoveProgress;

/* Why we ended a process before its game was over. */
typedef enum {
    STOP_NONE,
    STOP_UNDO,
    STOP_VISITOR_LEFT,
    STOP_IDLE,
    STOP_NO_ROOM,
    STOP_RAN_OFF_TURN,
    STOP_HOST_FAILED,
} StopCause;

typedef struct BrowserGame BrowserGame;

typedef struct {
    uv_loop_t *loop;
    /* The work that browser_game_work began is over, or was stopped. */
    void (*on_worked)(void *owner, Nanos cost);
    void *owner;
} BrowserGameOwner;

struct BrowserGame {
    BrowserGameOwner owner;
    char handle[2 * HANDLE_BYTES + 1]; /* whoever knows it may move in this game */
    int32_t seed;
    Program program;
    Settings settings;
    int seat; /* 0 until it is first asked */
    Bank bank;
    History played; /* up to the engine's latest move */

    MoveProgress progress;
    History asked;
    HeldFacts positions; /* of that line, until the move is made */
    Nanos asked_at, begun_at;
    Nanos heard_at; /* when its visitor was last known to be there */
    Nanos cpu;      /* for this move, with any start */
    char *note;
    Fault fault;
    Error failure;
    StopCause restart; /* why this move needed a new process */

    Player *player;   /* NULL while it has no process */
    Learner *learner; /* only to explain an illegal move */
    int joined;       /* how many plies were played before its process started */
    StopCause stop;
    Usage usage;
    Nanos idle_cpu; /* since its latest move */
    int64_t memory; /* after that move */
};

/* Takes the program over. NULL if the host has no random numbers for the handle. */
BrowserGame *browser_game_open(BrowserGameOwner owner, Program *program, const Settings *settings);
/* With no call of on_worked. The loop must run on, to end the process. */
void browser_game_close(BrowserGame *game);

/* Whether that is the move which it is already working on, or has an answer to. */
bool browser_game_was_asked(const BrowserGame *game, const History *line);
/* Has that move wait in place of any other. It takes the positions over. A line that does not go on
 * from the engine's latest move is an undo. */
void browser_game_ask(BrowserGame *game, const History *line, HeldFacts *positions);
/* For a move that waits. on_worked follows, but not from within this. */
void browser_game_work(BrowserGame *game);
/* Forgets the move that was asked for. An engine that is at work on it cannot be kept. */
void browser_game_cancel(BrowserGame *game, StopCause cause);
/* Ends any process, and the move that it was at work on. */
void browser_game_stop(BrowserGame *game, StopCause cause);

/* The CPU time that a process has had since its latest move, though it is paused. */
Nanos browser_game_idle_cpu(BrowserGame *game);

static inline bool browser_game_is_working(const BrowserGame *game)
{
    return game->progress == MOVE_STARTING || game->progress == MOVE_THINKING;
}

static inline bool browser_game_is_pending(const BrowserGame *game)
{
    return game->progress == MOVE_WAITING || browser_game_is_working(game);
}
