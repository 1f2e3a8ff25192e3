#include "intake/roster/doubts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_RIVALS_NAMED = 4 };

static void add_students(Text *out, const Roster *roster, const Places *places)
{
    for (size_t i = 0; i < places->count; i++) {
        text_add(out, i ? " and " : "");
        student_describe(&roster->people.items[places->items[i]].student, out);
    }
}

/* False if one of them cannot be told from another. */
static bool add_ids(Text *match, const Roster *roster, const Places *places)
{
    for (size_t i = 0; i < places->count; i++) {
        const char *id = typed_id_of(roster, places->items[i]);
        if (!id)
            return false;
        text_format(match, "%s%s", match->data[match->length - 1] == '=' ? "" : ",", id);
    }
    return true;
}

/* Ready to be pasted into a shell. */
static void add_option(Text *out, const char *before, const char *match)
{
    bool is_plain = true;
    for (const char *at = match; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_-.@,=/", *at);
    const char *quote = is_plain ? "" : "'";
    text_format(out, "%s--match %s", before, quote);
    for (const char *at = match; *at; at++)
        text_format(out, *at == '\'' ? "'\\%c'" : "%c", *at);
    text_add(out, quote);
}

/* Adds the option that gives the entry both lists of students, if there is one. */
static bool add_match(Text *out, const char *before, const Roster *roster, const Entry *entry,
                      const Places *some, const Places *more)
{
    Text match = {0};
    text_format(&match, "%s=", entry->name);
    bool has_ids = add_ids(&match, roster, some) && add_ids(&match, roster, more);
    if (has_ids)
        add_option(out, before, match.data);
    text_free(&match);
    return has_ids;
}

static void add_either_way(Text *line, const char *before, const Roster *roster, const Entry *entry,
                           const Places *students)
{
    const Places none = {0};
    add_match(line, before, roster, entry, students, &none);
    add_match(line, " (for nobody: ", roster, entry, &none, &none);
    text_add_char(line, ')');
}

void describe_guesses(const Roster *roster, const Entries *entries, const Places *members,
                      Strings *doubts)
{
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (!entry_is_guessed(entry))
            continue;
        Text line = {0};
        text_format(&line, "%s is guessed to be by ", entry->name);
        add_students(&line, roster, &members[i]);
        add_either_way(&line, ". If so, add ", roster, entry, &members[i]);
        strings_add_owned(doubts, text_take(&line));
    }
}

static char *describe_namesakes(const Entry *entry)
{
    Text line = {0};
    text_format(&line, "%s fits more than one student, so none is credited with it", entry->name);
    char *match = string_format("%s=STUDENT", entry->name);
    add_option(&line, ". Say whose it is with ", match);
    free(match);
    return text_take(&line);
}

void describe_lost_claim(const Contests *contests, const Entries *entries, const Places *members,
                         Claim claim, Strings *doubts)
{
    const Entry *entry = &entries->items[claim.entry];
    if (claim.place == SEVERAL)
        strings_add_owned(doubts, describe_namesakes(entry));
    if (!is_found(claim.place))
        return;
    const Contest *contest = contest_of_claim(contests, claim);
    size_t winner = contest_winner(contest);
    if (!is_found(winner) || winner == claim.entry ||
        string_equal(entries->items[winner].match, MATCH_GIVEN) || members[winner].count == 0)
        return;
    Places students = is_about_team(claim.basis) ? members[winner] : (Places){&claim.place, 1, 1};
    Text line = {0};
    text_format(&line, "%s may also be by ", entry->name);
    add_students(&line, contests->roster, &students);
    text_format(&line, ", but %s counts for them", entries->items[winner].name);
    add_either_way(&line, ". To change that, add ", contests->roster, entry, &students);
    strings_add_owned(doubts, text_take(&line));
}

static char *describe_tie(const Roster *roster, const Entries *entries, const Places *members,
                          const Places *rivals, const Places *students)
{
    size_t named = rivals->count < MAX_RIVALS_NAMED ? rivals->count : MAX_RIVALS_NAMED;
    Text line = {0};
    add_students(&line, roster, students);
    text_add(&line, " could equally have handed in ");
    for (size_t i = 0; i < named; i++)
        text_format(&line, "%s%s", i ? " or " : "", entries->items[rivals->items[i]].name);
    if (named < rivals->count)
        text_format(&line, " or %zu more", rivals->count - named);
    text_add(&line, ", so none is credited to them. --drop what is out of date");
    for (size_t i = 0; i < named; i++)
        add_match(&line, ", or add ", roster, &entries->items[rivals->items[i]],
                  &members[rivals->items[i]], students);
    return text_take(&line);
}

void describe_ties(const Contests *contests, const Entries *entries, const Places *members,
                   Strings *doubts)
{
    const Roster *roster = contests->roster;
    Places *teammates = allocate(roster->teams.count, sizeof *teammates);
    for (size_t i = 0; i < roster->people.count; i++) {
        const Contest *contest = contest_for(contests, i);
        if (contest_winner(contest) == SEVERAL && is_about_team(contest->basis))
            LIST_ADD(&teammates[roster->people.items[i].team], i);
        else if (contest_winner(contest) == SEVERAL)
            strings_add_owned(doubts, describe_tie(roster, entries, members, &contest->entries,
                                                   &(Places){&i, 1, 1}));
    }
    for (size_t i = 0; i < roster->teams.count; i++) {
        if (teammates[i].count > 0)
            strings_add_owned(doubts, describe_tie(roster, entries, members,
                                                   &contests->teams[i].entries, &teammates[i]));
        free(teammates[i].items);
    }
    free(teammates);
}
