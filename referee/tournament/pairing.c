#include "tournament/pairing.h"

#include <stdlib.h>
#include <string.h>

GameIdentity pairing_identity(const Tournament *tournament, const Pairing *pairing)
{
    const Entry *first = &tournament->entries.items[pairing->entries[0]];
    const Entry *second = &tournament->entries.items[pairing->entries[1]];
    GameIdentity identity = {
        .settings = &tournament->settings,
        .names = {first->name, second->name},
        .fingerprints = {first->fingerprint, second->fingerprint},
        .round = pairing->round,
        .stage = pairing->stage,
        .is_for_grades = tournament->grading.is_on,
    };
    if (!pairing_is_exam(pairing)) {
        identity.opening = tournament->openings.items[pairing->round - 1];
        return identity;
    }
    /* Its level stands for the round, so that it keeps its id when the exam grows. */
    const Question *question = pairing_question(tournament, pairing);
    identity.round = question->level;
    identity.opening = question->line;
    identity.exam_seat = question->seat;
    identity.names[other_player(question->seat) - 1] = EXAM_NAME;
    identity.fingerprints[other_player(question->seat) - 1] = EXAM_FINGERPRINT;
    return identity;
}

bool shard_parse(const char *text, Shard *shard, Error *error)
{
    const char *slash = strchr(text, '/');
    if (!slash)
        return fail_usage(error, "give a part and the number of parts, such as 2/8");
    char *before = string_copy_part(text, (size_t)(slash - text));
    int64_t number = 0;
    int64_t count = 0;
    bool is_shard = parse_integer(slash + 1, 1, MAX_SHARDS, &count, error) &&
                    parse_integer(before, 1, count, &number, error);
    free(before);
    if (is_shard)
        *shard = (Shard){(int)number, (int)count};
    return is_shard;
}
