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

char *authors_key(const Students *students)
{
    char *ids = students_join_ids(students);
    char *accounts = students_join_accounts(students);
    char *key =
        ids || accounts ? string_format("%s/%s", ids ? ids : "", accounts ? accounts : "") : NULL;
    free(ids);
    free(accounts);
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
static char *name_with_account(const char *names, const char *accounts)
{
    int length = (int)strcspn(accounts, "@,");
    char *ending = string_format("%s%.*s", length ? "_" : "", length, accounts);
    char *name = public_name(names, ending);
    for (char *space = strchr(name, ' '); space; space = strchr(space, ' '))
        *space = '_';
    free(ending);
    return name;
}

static char *name_by_hand(const Submission *submission)
{
    char *stem =
        submission->is_folder ? string_copy(submission->key) : file_name_stem(submission->key);
    char *name = entry_name_from(stem, "");
    free(stem);
    return name;
}

static char *name_for(const Submission *submission, const char *names, const char *accounts)
{
    const CourseSystem *system = submission->system;
    if (!system)
        return name_by_hand(submission);
    if (system->names_entry_by_folder || (!*names && !submission->entry.user_id))
        return public_name(submission->key, "");
    return system->runs_on_into_login ? public_name(accounts, "")
                                      : name_with_account(names, accounts);
}

static void name_entry(Submission *submission)
{
    Entry *entry = &submission->entry;
    char *names = students_join_names(&entry->submitters);
    char *ids = students_join_ids(&entry->submitters);
    char *accounts = students_join_accounts(&entry->submitters);
    if (submission->system && !submission->system->squashes_names)
        set_clean(&entry->display_name, names);
    set_clean(&entry->student_id, ids);
    set_clean(&entry->user_id, accounts ? accounts : ids);
    entry->name = name_for(submission, names ? names : "", accounts ? accounts : "");
    free(names);
    free(ids);
    free(accounts);
}

void authors_name_entries(Submissions *all)
{
    find_logins_without_receipts(all);
    for (size_t i = 0; i < all->count; i++)
        name_entry(&all->items[i]);
}
