#include <stdlib.h>
#include <string.h>

#include "intake/roster/claims.h"
#include "intake/submission_name.h"

typedef struct {
    size_t place;
    Basis basis;
} Fit;

static const Fit nobody = {NOBODY, BY_NOTHING};

typedef struct {
    Roster *roster;
    bool has_accounts[ID_KINDS]; /* whether the roster's ids of a kind are seen to be the download's
                                  */
    Index unlisted;
    Claims *claims;
} SubmitterSearch;

static const CourseSystem *system_of(const Entry *entry)
{
    static const CourseSystem of_a_later_release = {.account_kind = ID_LOGIN};
    const CourseSystem *system = course_system_named(entry->course_system);
    return system ? system : &of_a_later_release;
}

bool has_readable_names(const Entry *entry)
{
    return !system_of(entry)->squashes_names;
}

/* An older Moodle gives each member a copy of the team's work, as "Red-Late Uploader". */
static bool is_named_after_a_dash(const Person *person, const char *name)
{
    for (const char *dash = strchr(name, '-'); dash; dash = strchr(dash + 1, '-'))
        if (person_is_named(person, dash + 1))
            return true;
    return false;
}

/* Under anonymous grading, Moodle's name for a student is the word before their number. */
static bool is_anonymous(const Roster *roster, size_t place, const Student *submitter)
{
    char *numbered = string_format("%s %s", submitter->display_name,
                                   submitter->account ? submitter->account : "");
    bool is_theirs = roster->people.items[place].ids[ID_PARTICIPANT].count > 0 &&
                     roster_find_folded_id(roster, numbered) == place;
    free(numbered);
    return is_theirs;
}

static bool names_agree(const Roster *roster, size_t place, const Student *submitter)
{
    if (!is_found(place) || !submitter->display_name)
        return false;
    const Person *person = &roster->people.items[place];
    return person_is_named(person, submitter->display_name) ||
           is_named_after_a_dash(person, submitter->display_name) ||
           is_anonymous(roster, place, submitter);
}

static bool lacks_a_name(const Roster *roster, size_t place, const Student *submitter)
{
    return !submitter->display_name || !person_has_name(&roster->people.items[place]);
}

static bool has_another_name(const Roster *roster, size_t place, const Student *submitter)
{
    size_t named = roster_find_name(roster, submitter->display_name);
    return is_found(named) && named != place;
}

/* The same digits in another column may well be someone else's, which letters hardly are. */
static size_t find_id(const Roster *roster, IdKind kind, const char *id, const Student *submitter)
{
    size_t place = roster_find_id(roster, kind, id);
    if (place != NOBODY)
        return place;
    place = roster_find_any_id(roster, id);
    if (!is_found(place) || !looks_like_number(id) || names_agree(roster, place, submitter))
        return place;
    bool is_all_there_is = roster->by_id[kind].count == 0;
    return is_all_there_is && lacks_a_name(roster, place, submitter) ? place : NOBODY;
}

static Fit find_by_mailbox(const Roster *roster, const Student *submitter)
{
    const char *account = submitter->account;
    if (!strchr(account, '@'))
        return (Fit){roster_find_mailbox(roster, account), BY_MAILBOX};
    char *mailbox = mailbox_of(account);
    size_t login = find_id(roster, ID_LOGIN, mailbox, submitter);
    size_t elsewhere = roster_find_mailbox(roster, mailbox);
    free(mailbox);
    size_t place = login == NOBODY ? elsewhere : login;
    bool is_sure =
        names_agree(roster, place, submitter) ||
        (is_found(login) && elsewhere == NOBODY && lacks_a_name(roster, login, submitter));
    return (Fit){place, is_sure ? BY_MAILBOX : BY_GUESS};
}

static Fit find_by_account(const Roster *roster, const CourseSystem *system,
                           const Student *submitter)
{
    size_t place = find_id(roster, system->account_kind, submitter->account, submitter);
    if (system->account_needs_name && !names_agree(roster, place, submitter))
        place = roster_find_id(roster, system->account_kind, submitter->account);
    if (place == NOBODY && system->account_kind == ID_LOGIN && submitter->account)
        return find_by_mailbox(roster, submitter);
    return (Fit){place, BY_ID};
}

static bool name_speaks_against(const Roster *roster, const CourseSystem *system, size_t place,
                                const Student *submitter)
{
    return !names_agree(roster, place, submitter) &&
           (system->account_needs_name || has_another_name(roster, place, submitter));
}

static void check_accounts(SubmitterSearch *search, const Entries *entries)
{
    size_t confirmed[ID_KINDS] = {0};
    size_t refuted[ID_KINDS] = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const Students *submitters = &entries->items[i].submitters;
        const CourseSystem *system = system_of(&entries->items[i]);
        for (size_t j = 0; j < submitters->count; j++) {
            const Student *submitter = &submitters->items[j];
            size_t place = roster_find_id(search->roster, system->account_kind, submitter->account);
            if (is_found(place) && name_speaks_against(search->roster, system, place, submitter))
                refuted[system->account_kind]++;
            else if (is_found(place))
                confirmed[system->account_kind]++;
        }
    }
    for (size_t i = 0; i < ID_KINDS; i++)
        search->has_accounts[i] = confirmed[i] > 0 && confirmed[i] >= refuted[i];
}

/* For an account that the name speaks against. */
static Fit weigh_account(const SubmitterSearch *search, const CourseSystem *system, Fit account,
                         const Student *submitter)
{
    const Roster *roster = search->roster;
    bool has_accounts = search->has_accounts[system->account_kind];
    if (!system->account_needs_name)
        return has_accounts && account.basis == BY_ID ? account : nobody;
    /* It may be a team's, unless the others are individuals and the name has only partly changed.
     */
    bool is_individual =
        roster->teams.count == 0 && has_accounts &&
        !has_another_name(roster, account.place, submitter) &&
        person_shares_a_word(&roster->people.items[account.place], submitter->display_name);
    return is_individual ? (Fit){account.place, BY_GUESS} : nobody;
}

/* A student of that name whose ids are not the submitter's may be a namesake. */
static Fit find_by_name(const SubmitterSearch *search, const CourseSystem *system,
                        const Student *submitter)
{
    size_t place = roster_find_name(search->roster, submitter->display_name);
    if (!is_found(place))
        return nobody;
    const Strings *ids = search->roster->people.items[place].ids;
    bool has_other_account = submitter->account && ids[system->account_kind].count > 0 &&
                             search->has_accounts[system->account_kind];
    if (has_other_account && system->account_kind != ID_LOGIN)
        return nobody; /* a person may have two addresses, but not two numbers */
    bool has_other_number = submitter->student_id && ids[ID_STUDENT].count > 0;
    return (Fit){place, has_other_account || has_other_number ? BY_GUESS : BY_NAME};
}

static Fit find_submitter(const SubmitterSearch *search, const CourseSystem *system,
                          const Student *submitter)
{
    const Roster *roster = search->roster;
    Fit account = find_by_account(roster, system, submitter);
    if (is_found(account.place) && name_speaks_against(roster, system, account.place, submitter))
        account = weigh_account(search, system, account, submitter);
    if (is_found(account.place) && account.basis == BY_ID)
        return account; /* which they logged in with, while a student id is only typed */
    size_t numbered = find_id(roster, ID_STUDENT, submitter->student_id, submitter);
    if (is_found(numbered) && !has_another_name(roster, numbered, submitter))
        return (Fit){numbered, BY_ID};
    Fit named = find_by_name(search, system, submitter);
    return is_found(account.place) && account.basis <= named.basis ? account : named;
}

static size_t add_unlisted(SubmitterSearch *search, const Student *submitter)
{
    Roster *roster = search->roster;
    const char *account = submitter->account;
    uint64_t address = account && strchr(account, '@') ? id_key(account) : 0;
    size_t place = lookup_find(&search->unlisted, address);
    if (place == NOBODY)
        place = lookup_find(&search->unlisted, id_key(submitter->student_id));
    if (!is_found(place)) {
        bool is_free =
            place == NOBODY && roster_find_any_id(roster, submitter->student_id) == NOBODY;
        Student student = {.display_name = string_copy(submitter->display_name),
                           .student_id = is_free ? string_copy(submitter->student_id) : NULL};
        place = roster->people.count;
        LIST_ADD(&roster->people, (Person){student, .team = NOBODY, .is_unlisted = true});
    }
    lookup_add(&search->unlisted, address, place);
    lookup_add(&search->unlisted, id_key(submitter->student_id), place);
    return place;
}

/* Beside a roster, a bare name may be a team's or a namesake's, and so is no student. */
static bool stands_alone(const Roster *roster, const Entry *entry, const Student *submitter)
{
    return submitter->student_id || (submitter->display_name && has_readable_names(entry) &&
                                     (!roster->is_whole_class || entry->submitters.count > 1));
}

/* The team's name may stand before the uploader's, as in "Red - Late Uploader". */
static size_t team_before_a_dash(const Roster *roster, const char *name)
{
    size_t team = NOBODY;
    for (const char *dash = name; dash && (dash = strstr(dash, " - ")); dash++) {
        char *start = string_copy_part(name, (size_t)(dash - name));
        size_t longer = roster_find_team(roster, start);
        team = longer == NOBODY ? team : longer;
        free(start);
    }
    return team;
}

static size_t team_named_by(const Roster *roster, const CourseSystem *system,
                            const Student *submitter)
{
    size_t team = roster_find_team(roster, submitter->display_name);
    if (!is_found(team) && system->account_kind == ID_LOGIN)
        team = roster_find_team(roster, submitter->account);
    if (team == NOBODY && system->account_kind == ID_USER_NUMBER)
        team = team_before_a_dash(roster, submitter->display_name);
    return team;
}

static void claim_submitter(SubmitterSearch *search, const Entry *entry, size_t entry_place,
                            const Student *submitter)
{
    const Roster *roster = search->roster;
    const CourseSystem *system = system_of(entry);
    Fit found = find_submitter(search, system, submitter);
    size_t team = entry->submitters.count == 1 ? team_named_by(roster, system, submitter) : NOBODY;
    bool is_sure = is_found(found.place) && found.basis < BY_NAME;
    if (is_found(team) && (!is_sure || roster->people.items[found.place].team == team))
        found = (Fit){team, is_sure ? BY_TEAM_AND_ID : BY_TEAM_NAME};
    else if (!is_found(found.place) && stands_alone(roster, entry, submitter))
        found = (Fit){add_unlisted(search, submitter), BY_ID};
    else if (!is_found(found.place) && roster_find_name(roster, submitter->display_name) == SEVERAL)
        found.place = SEVERAL;
    if (found.place != NOBODY)
        LIST_ADD(search->claims, (Claim){entry_place, found.place, found.basis});
}

void claim_by_submitters(Roster *roster, const Entries *entries, Claims *claims)
{
    SubmitterSearch search = {.roster = roster, .claims = claims};
    check_accounts(&search, entries);
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        for (size_t j = 0; j < entry->submitters.count; j++)
            claim_submitter(&search, entry, i, &entry->submitters.items[j]);
    }
    index_free(&search.unlisted);
}
