#include "intake/roster/matching.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "intake/roster/contests.h"
#include "intake/roster/doubts.h"
#include "intake/roster/given_matches.h"
#include "intake/submission_name.h"

typedef struct {
    Roster *roster;
    Entries *entries;
    bool has_roster;
    Claims claims;
    Contests contests;
    /* For each entry: */
    bool *is_given;
    Claim *first_claim;
    Places *members;
    MatchReport *report;
} Matching;

static void claim_given(Matching *matching, const char *match, Index *taken)
{
    char *name = given_match_entry(match);
    const Entry *entry = entries_find(matching->entries, name);
    free(name);
    if (!entry || matching->is_given[entry - matching->entries->items])
        return;
    size_t place = (size_t)(entry - matching->entries->items);
    matching->is_given[place] = true;
    Places students = {0};
    Error error;
    if (!given_match_find(matching->roster, match, &students, &error))
        strings_add_owned(&matching->report->warnings,
                          string_format("%s is now nobody's, because of the stored --match %s: %s.",
                                        entry->name, match, error.message));
    for (size_t i = 0; i < students.count; i++) {
        size_t student = students.items[i];
        if (!index_find(taken, student, NULL))
            LIST_ADD(&matching->claims, (Claim){place, student, BY_GIVEN});
        else if (lookup_find(taken, student) != place)
            strings_add_owned(
                &matching->report->warnings,
                string_format("a later --match takes %s from %s. Give that entry a new --match.",
                              matching->roster->people.items[student].student.display_name,
                              entry->name));
        if (!index_find(taken, student, NULL))
            index_set(taken, student, place);
    }
    free(students.items);
}

static void gather_claims(Matching *matching, const Strings *given)
{
    Index taken = {0};
    for (size_t i = given->count; i-- > 0;)
        claim_given(matching, given->items[i], &taken);
    index_free(&taken);
    Claims found = {0};
    claim_by_submitters(matching->roster, matching->entries, &found);
    claim_by_entry_names(matching->roster, matching->entries, &found);
    for (size_t i = 0; i < matching->entries->count; i++)
        matching->first_claim[i] = (Claim){i, NOBODY, BY_NOTHING};
    for (size_t i = 0; i < found.count; i++) {
        Claim claim = found.items[i];
        if (!is_found(matching->first_claim[claim.entry].place))
            matching->first_claim[claim.entry] = claim;
        if (is_found(claim.place) && !matching->is_given[claim.entry])
            LIST_ADD(&matching->claims, claim);
    }
    free(found.items);
}

static void add_member(Matching *matching, size_t person, bool *is_member)
{
    size_t entry = contest_winner(contest_for(&matching->contests, person));
    if (is_found(entry) && !is_member[person])
        LIST_ADD(&matching->members[entry], person);
    is_member[person] = true;
}

/* In the order of the claims, which is a download's own. */
static void gather_members(Matching *matching)
{
    bool *is_member = allocate(matching->roster->people.count, sizeof *is_member);
    for (size_t i = 0; i < matching->claims.count; i++) {
        Claim claim = matching->claims.items[i];
        if (!is_about_team(claim.basis) &&
            contest_winner(contest_for(&matching->contests, claim.place)) == claim.entry)
            add_member(matching, claim.place, is_member);
    }
    for (size_t i = 0; i < matching->roster->people.count; i++)
        add_member(matching, i, is_member);
    free(is_member);
}

/* An entry is as sure as its least sure member, and a teammate as the one who handed in. */
static const char *match_of(const Matching *matching, const Places *members)
{
    static const char *const names[] = {
        [BY_GIVEN] = MATCH_GIVEN,   [BY_ID] = "id",
        [BY_MAILBOX] = "id",        [BY_NAME] = "name",
        [BY_TEAM_AND_ID] = "id",    [BY_TEAM_NAME] = "name",
        [BY_GUESS] = MATCH_GUESSED, [BY_GUESSED_TEAM] = MATCH_GUESSED,
    };
    Basis weakest = BY_NOTHING;
    for (size_t i = 0; i < members->count; i++) {
        Basis basis = contest_for(&matching->contests, members->items[i])->basis;
        if (basis != BY_TEAMMATE && !matching->roster->people.items[members->items[i]].is_unlisted)
            weakest = weakest == BY_NOTHING || basis > weakest ? basis : weakest;
    }
    return weakest == BY_NOTHING ? NULL : names[weakest];
}

static int compare_students(const void *left, const void *right)
{
    const Student *a = left;
    const Student *b = right;
    int order = strverscmp(a->student_id ? a->student_id : "", b->student_id ? b->student_id : "");
    return order ? order
                 : strcmp(a->display_name ? a->display_name : "",
                          b->display_name ? b->display_name : "");
}

static void credit(const Matching *matching, size_t place)
{
    Entry *entry = &matching->entries->items[place];
    const Places *members = &matching->members[place];
    Students students = {0};
    for (size_t i = 0; i < members->count; i++)
        students_add(&students, &matching->roster->people.items[members->items[i]].student);
    if (entry->submitters.count <= 1)
        LIST_SORT(&students, compare_students);
    entry_set_members(entry, students);
    string_replace(&entry->match, match_of(matching, members));
    assert(!entry->match || members->count > 0);
    bool is_stranger = !matching->is_given[place] && !is_found(matching->first_claim[place].place);
    if (is_stranger && has_readable_names(entry))
        entry->display_name = students_join_names(&entry->submitters);
}

/* With no roster, nothing is better than what is stored, unless a download that was read here is.
 */
static bool stays_as_stored(const Matching *matching, size_t place)
{
    const Entry *entry = &matching->entries->items[place];
    return !matching->has_roster && !matching->is_given[place] &&
           (entry->taken_from || (!entry->match && entry->submitters.count == 0));
}

static void list_missing(const Matching *matching, Students *missing)
{
    students_free(missing);
    for (size_t i = 0; i < matching->roster->people.count; i++) {
        const Person *person = &matching->roster->people.items[i];
        size_t winner = contest_winner(contest_for(&matching->contests, i));
        if (is_found(winner) || person->is_unlisted)
            continue;
        students_add(missing, &person->student);
        if (winner == SEVERAL)
            continue;
        Text label = {0};
        student_describe(&person->student, &label);
        strings_add_owned(&matching->report->absent, text_take(&label));
    }
}

static bool *find_tied(const Matching *matching)
{
    bool *is_tied = allocate(matching->entries->count, sizeof *is_tied);
    for (size_t i = 0; i < matching->claims.count; i++) {
        Claim claim = matching->claims.items[i];
        const Contest *contest = contest_of_claim(&matching->contests, claim);
        is_tied[claim.entry] |= contest->basis == claim.basis && contest_winner(contest) == SEVERAL;
    }
    return is_tied;
}

static char *unknown_download_warning(void)
{
    Text warning = {0};
    text_add(&warning, "the download looks like none of the course systems that referee knows (");
    course_systems_list(&warning);
    text_add(&warning, "), and most of its entries match nobody on the roster. Check that the "
                       "roster is this class's. Then give each student a folder that is named for "
                       "their login or id, or use --match.");
    return text_take(&warning);
}

static void list_unmatched(const Matching *matching)
{
    bool *is_tied = find_tied(matching);
    size_t submissions = 0;
    size_t of_no_system = 0;
    for (size_t i = 0; i < matching->entries->count; i++) {
        const Entry *entry = &matching->entries->items[i];
        if (entry->kind != ENTRY_FILES || entry->is_opponent)
            continue;
        submissions += entry->from_class;
        if (entry->match || matching->is_given[i] || is_tied[i])
            continue;
        strings_add(&matching->report->unmatched, entry->name);
        describe_lost_claim(&matching->contests, matching->entries, matching->members,
                            matching->first_claim[i], &matching->report->doubts);
        of_no_system += entry->from_class && !entry->course_system;
    }
    free(is_tied);
    if (2 * of_no_system > submissions)
        strings_add_owned(&matching->report->warnings, unknown_download_warning());
}

void match_students(Roster *roster, Tournament *tournament, MatchReport *report)
{
    size_t count = tournament->entries.count;
    Matching matching = {.roster = roster,
                         .entries = &tournament->entries,
                         .has_roster = roster->people.count > 0,
                         .is_given = allocate(count, sizeof(bool)),
                         .first_claim = allocate(count, sizeof(Claim)),
                         .members = allocate(count, sizeof(Places)),
                         .report = report};
    gather_claims(&matching, &tournament->matches);
    matching.contests = contests_hold(roster, matching.entries, &matching.claims);
    gather_members(&matching);
    for (size_t i = 0; i < count; i++)
        if (!stays_as_stored(&matching, i))
            credit(&matching, i);
    if (matching.has_roster && !tournament->top) /* or all who did not qualify would be missing */
        list_missing(&matching, &tournament->missing);
    if (roster->is_whole_class)
        list_unmatched(&matching);
    describe_guesses(roster, matching.entries, matching.members, &report->doubts);
    describe_ties(&matching.contests, matching.entries, matching.members, &report->doubts);

    contests_free(&matching.contests);
    for (size_t i = 0; i < count; i++)
        free(matching.members[i].items);
    free(matching.members);
    free(matching.first_claim);
    free(matching.is_given);
    free(matching.claims.items);
}

void match_report_free(MatchReport *report)
{
    strings_free(&report->unmatched);
    strings_free(&report->absent);
    strings_free(&report->doubts);
    strings_free(&report->warnings);
}
