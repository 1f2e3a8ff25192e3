/* Turns entries into programs: finds how each one runs, and builds it once, confined, under
 * STORE/builds/. No entry is handed over or cached until a sample has shown that its language
 * works on this host. */
#pragma once

#include <uv.h>

#include "match/settings.h"
#include "player/program.h"
#include "submission/language.h"
#include "tournament/entry.h"

typedef struct BuildQueue BuildQueue;

/* The owner takes the program over: it copies the struct, and later calls program_free on the copy.
 * A broken submission is a program too. When the host failed, a
 * missing compiler for one, `program` is NULL and `error` says what to do. Never called from within
 * a build_queue_ function, or after build_queue_close; it may call either. */
typedef void (*BuildHandler)(void *owner, const Entry *entry, Program *program, const Error *error);

typedef struct {
    const char *course_files; /* their fingerprint, or NULL */
    Strings readable;         /* for every build and every program */
    /* It is bad usage for an entry to need an interpreter whose tree holds one of these class
     * folders, or the store. */
    Words classes;
    bool starts_each; /* a program that does not answer `start` then counts as broken */
} BuildOptions;

BuildQueue *build_queue_open(uv_loop_t *loop, const char *store, const Settings *settings, int jobs,
                             BuildHandler on_built, void *owner);
/* Before the first entry is added. They are copied. */
void build_queue_set_options(BuildQueue *queue, const BuildOptions *options);
/* For each command of a build; 30 s unless set. */
void build_queue_set_time_limit(BuildQueue *queue, Nanos limit);
/* Copies the entry. One call of the handler follows. An idle queue does not keep the loop alive.
 */
void build_queue_add(BuildQueue *queue, const Entry *entry);
/* Builds and starts a language's sample, at once and beside any other build. One call of the
 * handler follows, with an entry of the language's name. It is for a queue with no entries. */
void build_queue_try_language(BuildQueue *queue, const Language *language);
/* Abandons what is unfinished. The loop must run on, to free the queue. */
void build_queue_close(BuildQueue *queue);

/* Call it before the first build, because libuv aborts when it cannot start its worker threads. */
bool build_queue_check_threads(Error *error);
