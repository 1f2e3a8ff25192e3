/* What an engine program can be asked to do. */
#pragma once

#include "rules/history.h"
#include "search/engine.h"

/* The command line. */
typedef struct {
    const Engine *engine;
    History history; /* holds the game's options, and the moves given to `explain` */
    int depth;       /* --depth or perft's N; 0 when not given */
    Nanos time;      /* 0 when not given */
    int64_t table_bytes;
    int64_t seed, count; /* of the exam */
    bool random, all, dot;
} Request;

/* Each prints its results on stdout. It sets `error` when it returns false. */
bool speak_protocol(const Request *request, Error *error);
bool run_solve(const Request *request, Error *error);
bool run_perft(const Request *request, Error *error);
bool run_explain(const Request *request, Error *error);
bool run_exam(const Request *request, Error *error);
