#include "grading/feedback_zip_places.h"

#include <stdlib.h>

#include "intake/roster/claims.h"
#include "intake/roster/columns.h"
#include "submission/file_name.h"

typedef struct {
    const Entries *entries;
    Roster roster; /* empty if there is none */
    Claims claims; /* whom the download itself names for each entry */
    bool moodle_has_teams;
} Recipients;

typedef struct FeedbackSystem FeedbackSystem;

struct FeedbackSystem {
    const char *name; /* as an entry's `course_system` */
    /* Adds no path unless it is sure of all. */
    void (*add_paths)(const FeedbackSystem *system, const Recipients *recipients,
                      const Entry *entry, Strings *paths);
    bool shows_only_text;
    const char *upload_hint, *why_left_out;
};

static bool is_member(const Roster *roster, const Entry *entry, size_t person)
{
    for (size_t i = 0; i < entry->members.count; i++)
        if (roster_find_student(roster, &entry->members.items[i]) == person)
            return true;
    return false;
}

static bool has_member_in(const Roster *roster, const Entry *entry, size_t team)
{
    for (size_t i = 0; i < roster->people.count; i++)
        if (roster->people.items[i].team == team && is_member(roster, entry, i))
            return true;
    return false;
}

/* A --match, or a surer entry, can part an entry from the student or the team that uploaded it. An
 * uploader whom the download names and the roster lacks gets nothing. */
static bool is_uploaders_own(const Recipients *recipients, const Entry *entry)
{
    const Roster *roster = &recipients->roster;
    bool is_known = roster->people.count == 0 || entry->submitters.count == 0;
    for (size_t i = 0; i < recipients->claims.count; i++) {
        Claim claim = recipients->claims.items[i];
        if (!is_found(claim.place) || claim.basis == BY_GUESS ||
            !string_equal(recipients->entries->items[claim.entry].name, entry->name))
            continue;
        if (!is_about_team(claim.basis) && roster->people.items[claim.place].is_unlisted)
            continue;
        if (!(is_about_team(claim.basis) ? has_member_in : is_member)(roster, entry, claim.place))
            return false;
        is_known = true;
    }
    return is_known;
}

static void add_beside_upload(const FeedbackSystem *system, const Recipients *recipients,
                              const Entry *entry, Strings *paths)
{
    if (!entry->feedback_prefix || !string_equal(entry->course_system, system->name) ||
        !is_uploaders_own(recipients, entry))
        return;
    char *path = string_format("%sfeedback.%s", entry->feedback_prefix,
                               system->shows_only_text ? "txt" : "html");
    char *normal = file_name_normalize(path);
    if (string_equal(path, normal))
        strings_add(paths, path);
    free(normal);
    free(path);
}

static void replace_any(char *text, const char *characters, char by)
{
    for (; (text = strpbrk(text, characters)); text++)
        *text = by;
}

/* The download's number may be a group's, which can equal a stranger's. So it is used only if the
 * roster has no numbers, and every folder is named for a student. */
static const char *participant_of(const Recipients *recipients, const Entry *entry,
                                  const Student *member)
{
    size_t place = roster_find_student(&recipients->roster, member);
    if (!is_found(place))
        return NULL;
    const Person *person = &recipients->roster.people.items[place];
    if (person->ids[ID_PARTICIPANT].count > 0)
        return person->ids[ID_PARTICIPANT].items[0];
    const Student *uploader = entry->submitters.items;
    bool is_theirs = !recipients->moodle_has_teams &&
                     string_equal(entry->course_system, "moodle") && entry->submitters.count == 1 &&
                     person_is_named(person, uploader->display_name);
    return is_theirs && uploader->account && looks_like_number(uploader->account)
               ? uploader->account
               : NULL;
}

static void add_for_each_participant(const FeedbackSystem *system, const Recipients *recipients,
                                     const Entry *entry, Strings *paths)
{
    (void)system;
    for (size_t i = 0; i < entry->members.count; i++) {
        const Student *member = &entry->members.items[i];
        const char *number = participant_of(recipients, entry, member);
        if (!number) {
            strings_free(paths);
            return;
        }
        /* Moodle takes what follows the first underscore for the number. */
        char *name = string_copy(member->display_name);
        replace_any(name, "_/\\.", ' ');
        strings_add_owned(paths,
                          string_format("%s_%s_assignsubmission_file/feedback.html", name, number));
        free(name);
    }
}

static void add_by_name(const FeedbackSystem *system, const Recipients *recipients,
                        const Entry *entry, Strings *paths)
{
    (void)system;
    (void)recipients;
    char *path = string_format("%s.html", entry->name);
    replace_any(path, "/\\", '_');
    strings_add_owned(paths, path);
}

#define NO_SURE_UPLOAD                                                                             \
    "No upload in the download is surely theirs. Settle a doubtful match with --match, or send "   \
    "the page by hand."

/* The first is for all that have no bulk upload. */
static const FeedbackSystem systems[] = {
    {NULL, add_by_name, .why_left_out = "Their names would be one file's. Rename one of them."},
    {"canvas", add_beside_upload, .shows_only_text = true,
     .upload_hint = "In Canvas, open the assignment and choose Re-Upload Submissions.",
     .why_left_out = NO_SURE_UPLOAD},
    {"moodle", add_for_each_participant,
     .upload_hint = "In Moodle, open the assignment's submissions and choose \"Upload multiple "
                    "feedback files in a zip\", after the worksheet.",
     .why_left_out = "Their participant numbers are not sure. Give the assignment's grading "
                     "worksheet as --roster, and settle a doubtful match with --match."},
    {"brightspace", add_beside_upload,
     .upload_hint =
         "In Brightspace, open the assignment's submissions and choose Add Feedback Files.",
     .why_left_out = NO_SURE_UPLOAD},
    {"sakai", add_beside_upload,
     .upload_hint = "In Sakai, choose the assignment's Upload All, and tick only \"Feedback "
                    "Attachment(s)\". That replaces everyone's earlier feedback attachments.",
     .why_left_out = NO_SURE_UPLOAD},
};

static const FeedbackSystem *system_of_most(const FeedbackFile *files, size_t count)
{
    const FeedbackSystem *best = &systems[0];
    size_t most = 0;
    for (size_t i = 1; i < COUNT_OF(systems); i++) {
        size_t from_it = 0;
        for (size_t j = 0; j < count; j++)
            from_it += string_equal(files[j].entry->course_system, systems[i].name);
        if (from_it > most) {
            best = &systems[i];
            most = from_it;
        }
    }
    return best;
}

static bool moodle_has_teams(const Roster *roster, const Entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (string_equal(entry->course_system, "moodle") && entry->submitters.count == 1 &&
            roster_find_name(roster, entry->submitters.items[0].display_name) == NOBODY)
            return true;
    }
    return false;
}

static Recipients find_recipients(const Text *roster, const Entries *entries)
{
    Recipients recipients = {.entries = entries};
    Sheet sheet;
    Error ignored; /* matching has read the same bytes, and has said so if they are no roster */
    if (sheet_read(text_string(roster), roster->length, count_roster_headings, &sheet, &ignored) &&
        roster_read(&sheet, entries, &recipients.roster, &ignored))
        claim_by_submitters(&recipients.roster, entries, &recipients.claims);
    sheet_free(&sheet);
    recipients.moodle_has_teams = moodle_has_teams(&recipients.roster, entries);
    return recipients;
}

static bool are_all_its_own(const Strings *paths, const Index *owners)
{
    for (size_t i = 0; i < paths->count; i++)
        if (lookup_find(owners, hash_string(paths->items[i])) == SEVERAL)
            return false;
    return paths->count > 0;
}

FeedbackPlaces feedback_places_find(const FeedbackFile *files, size_t count, const Text *roster,
                                    const Entries *entries, FeedbackZip *zip)
{
    const FeedbackSystem *system = system_of_most(files, count);
    *zip = (FeedbackZip){.upload_hint = system->upload_hint, .why_left_out = system->why_left_out};
    Recipients recipients = find_recipients(roster, entries);
    Strings *paths = allocate(count, sizeof *paths);
    Index owners = {0};
    for (size_t i = 0; i < count; i++) {
        if (!system->upload_hint || !entry_is_guessed(files[i].entry))
            system->add_paths(system, &recipients, files[i].entry, &paths[i]);
        for (size_t j = 0; j < paths[i].count; j++)
            lookup_add(&owners, hash_string(paths[i].items[j]), i);
    }
    FeedbackPlaces places = {0};
    for (size_t i = 0; i < count; i++) {
        const char *content = system->shows_only_text ? files[i].text : files[i].html;
        if (are_all_its_own(&paths[i], &owners))
            for (size_t j = 0; j < paths[i].count; j++)
                LIST_ADD(&places, (FeedbackPlace){string_copy(paths[i].items[j]), content});
        else
            LIST_ADD(&zip->left_out, files[i].entry->name);
        strings_free(&paths[i]);
    }
    index_free(&owners);
    free(paths);
    free(recipients.claims.items);
    roster_free(&recipients.roster);
    return places;
}

void feedback_places_free(FeedbackPlaces *places)
{
    for (size_t i = 0; i < places->count; i++)
        free(places->items[i].path);
    free(places->items);
}
