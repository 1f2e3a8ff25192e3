/* What we and serve_rules.py say to each other, a line at a time. It is private to one release.
 *
 * A question is `WANTS FIRST =,OPTION,OPTION MOVE...`. The reply is `=` and the facts of each
 * position from the one after FIRST moves, as far as the moves are legal; or `?` and why the
 * options are refused; or `!` and the file's mistake. Any other line is a sign of life, or Python's
 * last words. A stranger's rules file can write what it likes, so no reply is trusted. */
#pragma once

#include "base/json_read.h"
#include "rules_file/facts.h"

/* How long a process may be silent. It says something every second that it works. */
enum { SILENT_SECONDS_ALLOWED = 30 };

typedef struct {
    const History *line; /* whose moves are legal */
    const char *more;    /* moves to try after those, with spaces between them; or NULL */
    int first;           /* how many moves lead to the first position that is wanted */
    unsigned wants;
} Query;

void wire_ask_description(Text *question);
void wire_ask_facts(const Query *query, Text *question);
void wire_ask_explanation(const History *line, const char *move, Text *question);

/* All zeros is one that has read nothing. */
typedef struct {
    Text unread;
    Text last_words;
    size_t searched; /* bytes of `unread` that hold no newline */
} WireReader;

/* True once there is a whole reply: `unread` is then that line, without its end. */
bool wire_take(WireReader *reader, const char *bytes, size_t length);
void wire_reader_free(WireReader *reader);

/* What follows the `=`. For any other reply it is NULL, and the error says why. */
char *wire_open_reply(const Game *game, char *reply, Error *error);
/* Whether the process is of no more use after it. */
static inline bool wire_is_last(const char *reply)
{
    return *reply != '=' && *reply != '?';
}

/* Reads the next position of a reply, and sets `*rest` to NULL after the last. Free `facts`. */
bool wire_read_facts(char **rest, unsigned wants, Facts *facts);

#define WAS_SILENT "did not answer. Look for a loop that never ends"
#define ENDED_PYTHON "ended Python in the middle of a question. It must only return values"

/* Each sets the error, and is false. `ending` is such as those two. */
bool wire_fail_garbled(const Game *game, Error *error);
bool wire_fail_ended(const Game *game, const WireReader *reader, const char *question,
                     const char *ending, Error *error);
/* Adds the line of play that shows a mistake. */
void error_add_line_of_play(Error *error, const char *moves);
