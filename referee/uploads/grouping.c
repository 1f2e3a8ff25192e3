#include "uploads/grouping.h"

#include <stdlib.h>

#include "intake/entry_name.h"
#include "intake/roster/typed_list.h"

/* Those who hand in together. */
typedef struct {
    const char *team; /* its name, or NULL */
    Places links;
    size_t entry;
    char *name;
} UploadGroup;

typedef LIST_OF(UploadGroup) UploadGroups;

/* What speaks for a group keeping an entry, or getting one back that it had before. */
typedef struct {
    size_t group, entry;
    bool has_versions;
    int members;
    Nanos last_upload; /* by one of those */
} EntryClaim;

static UploadGroups find_groups(const Roster *roster, const size_t *link_of)
{
    UploadGroups groups = {0};
    Index by_team = {0};
    for (size_t i = 0; i < roster->people.count; i++) {
        size_t team = roster->people.items[i].team;
        bool is_shared = is_found(team) && roster->teams.items[team].hands_in_together;
        size_t place = groups.count;
        bool is_new = !is_shared || groups.count == 0 || !index_find(&by_team, team, &place);
        if (is_new && is_shared)
            index_set(&by_team, team, place);
        if (is_new)
            LIST_ADD(&groups,
                     (UploadGroup){.team = is_shared ? roster->teams.items[team].name : NULL,
                                   .entry = NOBODY});
        LIST_ADD(&groups.items[place].links, link_of[i]);
    }
    index_free(&by_team);
    return groups;
}

static EntryClaim weigh_claim(const Uploads *uploads, const UploadGroups *groups, size_t group,
                              size_t entry)
{
    const Places *links = &groups->items[group].links;
    const Versions *versions = &uploads->entries.items[entry].versions;
    EntryClaim claim = {group, entry, .has_versions = versions->count > 0};
    for (size_t i = 0; i < links->count; i++) {
        claim.members += uploads->links.items[links->items[i]].entry == entry;
        for (size_t j = 0; j < versions->count; j++)
            if (versions->items[j]->sender == links->items[i] &&
                versions->items[j]->received > claim.last_upload)
                claim.last_upload = versions->items[j]->received;
    }
    return claim;
}

static int compare_claims(const void *left, const void *right)
{
    const EntryClaim *a = left;
    const EntryClaim *b = right;
    return b->has_versions - a->has_versions ?: b->members - a->members
               ?: (b->last_upload > a->last_upload) - (b->last_upload < a->last_upload)
               ?: (int)a->entry - (int)b->entry ?: (int)a->group - (int)b->group;
}

static void give_back_entries(const Uploads *uploads, UploadGroups *groups)
{
    LIST_OF(EntryClaim) claims = {0};
    for (size_t i = 0; i < groups->count; i++) {
        for (size_t entry = 0; entry < uploads->entries.count; entry++) {
            EntryClaim claim = weigh_claim(uploads, groups, i, entry);
            if (claim.members > 0 || claim.last_upload > 0)
                LIST_ADD(&claims, claim);
        }
    }
    LIST_SORT(&claims, compare_claims);
    Index given = {0};
    for (size_t i = 0; i < claims.count; i++) {
        EntryClaim claim = claims.items[i];
        if (groups->items[claim.group].entry == NOBODY && !index_find(&given, claim.entry, NULL)) {
            groups->items[claim.group].entry = claim.entry;
            index_set(&given, claim.entry, claim.group);
        }
    }
    index_free(&given);
    free(claims.items);
}

/* The name is public, so no id or address goes into it. Free it. */
static char *words_for(const Uploads *uploads, const UploadGroup *group)
{
    if (group->team)
        return looks_like_number(group->team) ? string_format("Team %s", group->team)
                                              : without_mail_domains(group->team);
    Text names = {0};
    for (size_t i = 0; i < group->links.count; i++) {
        const char *name =
            student_public_name(&uploads->links.items[group->links.items[i]].student);
        if (name)
            text_format(&names, "%s%s", names.length ? " and " : "", name);
    }
    return names.data ?: string_format("Entry %zu", group->entry + 1);
}

/* The first is the plain one, and the others are for namesakes. */
static char *name_for(const char *words, size_t number)
{
    char *ending = number > 1 ? string_format("-%zu", number) : string_copy("");
    char *name = entry_name_from(words, ending);
    free(ending);
    return name;
}

static void keep_name(const char *stored, const char *words, UploadGroup *group, Words *taken)
{
    const char *dash = stored ? strrchr(stored, '-') : NULL;
    char *plain = name_for(words, 1);
    char *numbered = name_for(words, dash ? strtoul(dash + 1, NULL, 10) : 1);
    if ((string_equal(stored, plain) || string_equal(stored, numbered)) &&
        !words_contain(taken, stored)) {
        group->name = string_copy(stored);
        LIST_ADD(taken, group->name);
    }
    free(numbered);
    free(plain);
}

static void choose_name(const char *words, UploadGroup *group, Words *taken)
{
    for (size_t number = 1; !group->name || words_contain(taken, group->name); number++) {
        free(group->name);
        group->name = name_for(words, number);
    }
    LIST_ADD(taken, group->name);
}

/* A name that still fits stays, so that a namesake who comes later takes nobody's games. */
static void name_groups(const Uploads *uploads, UploadGroups *groups, const Words *reserved)
{
    Words taken = {0};
    for (size_t i = 0; i < reserved->count; i++)
        LIST_ADD(&taken, reserved->items[i]);
    for (int pass = 0; pass < 2; pass++) {
        for (UploadGroup *group = groups->items; group < groups->items + groups->count; group++) {
            char *words = words_for(uploads, group);
            if (pass == 0)
                keep_name(uploads->entries.items[group->entry].name, words, group, &taken);
            else if (!group->name)
                choose_name(words, group, &taken);
            free(words);
        }
    }
    free(taken.items);
}

static void assign(Uploads *uploads, UploadGroups *groups, const Words *reserved)
{
    give_back_entries(uploads, groups);
    for (size_t i = 0; i < groups->count; i++) {
        UploadGroup *group = &groups->items[i];
        if (group->entry == NOBODY) {
            group->entry = uploads->entries.count;
            LIST_ADD(&uploads->entries, (UploadEntry){0});
        }
        for (size_t j = 0; j < group->links.count; j++)
            uploads->links.items[group->links.items[j]].entry = group->entry;
    }
    name_groups(uploads, groups, reserved);
    for (size_t i = 0; i < groups->count; i++)
        string_replace(&uploads->entries.items[groups->items[i].entry].name, groups->items[i].name);
}

bool uploads_group(Uploads *uploads, const Roster *roster, const size_t *link_of,
                   const Words *reserved, Error *error)
{
    UploadGroups groups = find_groups(roster, link_of);
    bool fits = groups.count + reserved->count <= MAX_ENTRIES ||
                fail_usage(error,
                           "the roster makes %zu entries, and with the others that is past the "
                           "limit of %d. Split the class",
                           groups.count, MAX_ENTRIES);
    if (fits)
        assign(uploads, &groups, reserved);
    for (size_t i = 0; i < groups.count; i++) {
        free(groups.items[i].links.items);
        free(groups.items[i].name);
    }
    free(groups.items);
    return fits;
}
