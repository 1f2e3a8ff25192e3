#include "intake/authors.h"

#include <stdlib.h>
#include <string.h>

#include "intake/entry_name.h"
#include "intake/submitters.h"
#include "submission/file_name.h"

void authors_from_name(Submission *submission, const NameParts *parts)
{
    Students *students = &submission->entry.submitters;
    if (!parts->person && !parts->account)
        return;
    if (students->count == 0)
        LIST_ADD(students, (Student){0});
    set_clean(&students->items[0].display_name, parts->person);
    set_clean(&students->items[0].account, parts->account);
}

/* A team's names, ids and accounts, each as one string. */
typedef struct {
    Text names, ids, accounts;
} Joined;

static void join(Text *text, const char *joiner, const char *value)
{
    if (value)
        text_format(text, "%s%s", text->length ? joiner : "", value);
}

static Joined join_students(const Students *students)
{
    Joined joined = {0};
    for (size_t i = 0; i < students->count; i++) {
        join(&joined.names, " and ", students->items[i].display_name);
        join(&joined.ids, ",", students->items[i].student_id);
        join(&joined.accounts, ",", students->items[i].account);
    }
    return joined;
}

static void joined_free(Joined *joined)
{
    text_free(&joined->names);
    text_free(&joined->ids);
    text_free(&joined->accounts);
}

char *authors_key(const Students *students)
{
    Joined joined = join_students(students);
    char *key =
        joined.ids.length || joined.accounts.length
            ? string_format("%s/%s", text_string(&joined.ids), text_string(&joined.accounts))
            : NULL;
    joined_free(&joined);
    return key;
}

static bool needs_login(const Submission *submission)
{
    return submission->system && submission->system->runs_on_into_login;
}

/* How much of every key is the assignment's: what they all start with, up to an underscore, and
 * short of each login as we know it so far. */
static size_t assignment_length(const Submissions *all)
{
    const char *first = NULL;
    size_t length = 0;
    for (size_t i = 0; i < all->count; i++) {
        const Submission *submission = &all->items[i];
        if (!needs_login(submission))
            continue;
        const char *key = submission->key;
        const char *login = submission->entry.submitters.items[0].account;
        size_t most = login && string_ends_with(key, login) ? strlen(key) - strlen(login) : 0;
        length = first && length < most ? length : most;
        first = first ? first : key;
        while (length > 0 && (key[length - 1] != '_' || strncmp(key, first, length) != 0))
            length--;
    }
    return length;
}

static void find_logins_without_receipts(Submissions *all)
{
    size_t length = assignment_length(all);
    for (size_t i = 0; length > 0 && i < all->count; i++) {
        Student *student = all->items[i].entry.submitters.items;
        if (needs_login(&all->items[i]) && !student->display_name)
            set_clean(&student->account, all->items[i].key + length);
    }
}

static char *public_name(const char *words, const char *ending)
{
    char *plain = without_mail_domains(words);
    char *name = entry_name_from(plain, ending);
    free(plain);
    return name;
}

/* Names are public while student ids are not, so the first account stands for the user. Underscores
 * in place of spaces spare the instructor's shell the quotes. */
static char *name_with_account(const Joined *joined)
{
    const char *accounts = text_string(&joined->accounts);
    int length = (int)strcspn(accounts, "@,");
    char *ending = string_format("%s%.*s", length ? "_" : "", length, accounts);
    char *name = public_name(text_string(&joined->names), ending);
    for (char *space = strchr(name, ' '); space; space = strchr(space, ' '))
        *space = '_';
    free(ending);
    return name;
}

static char *name_for(const Submission *submission, const Joined *joined)
{
    const CourseSystem *system = submission->system;
    if (!system) {
        char *stem =
            submission->is_folder ? string_copy(submission->key) : file_name_stem(submission->key);
        char *name = entry_name_from(stem, "");
        free(stem);
        return name;
    }
    if (system->names_entry_by_folder ||
        joined->names.length + joined->ids.length + joined->accounts.length == 0)
        return public_name(submission->key, "");
    return system->runs_on_into_login ? public_name(text_string(&joined->accounts), "")
                                      : name_with_account(joined);
}

static void summarize_submitters(Submission *submission, const Joined *joined)
{
    Entry *entry = &submission->entry;
    if (submission->system && !submission->system->squashes_names)
        set_clean(&entry->display_name, joined->names.data);
    set_clean(&entry->student_id, joined->ids.data);
    set_clean(&entry->user_id, joined->accounts.length ? joined->accounts.data : joined->ids.data);
}

void authors_name_entries(Submissions *all)
{
    find_logins_without_receipts(all);
    for (size_t i = 0; i < all->count; i++) {
        Submission *submission = &all->items[i];
        Joined joined = join_students(&submission->entry.submitters);
        submission->entry.name = name_for(submission, &joined);
        summarize_submitters(submission, &joined);
        joined_free(&joined);
    }
}
