/* <assignment>_<user>_attempt_<YYYY-MM-DD-HH-MM-SS>, then _<file>, or .txt for the receipt. The
 * word `attempt` is in the course's language. */
#include <ctype.h>
#include <stdlib.h>

#include "intake/submitters.h"
#include "intake/systems/parsers.h"
#include "intake/written_time.h"
#include "submission/file_name.h"

static const char stamp_shape[] = "_0000-00-00-00-00-00";

/* Its digits as one number, or -1 when the text starts with no stamp. */
static int64_t stamp_number(const char *text)
{
    int64_t number = 0;
    for (const char *shape = stamp_shape; *shape; shape++, text++) {
        if (*shape == '0' ? !isdigit((unsigned char)*text) : *text != *shape)
            return -1;
        number = *shape == '0' ? number * 10 + (*text - '0') : number;
    }
    return number;
}

/* Where the word before a stamp starts, with its underscore; NULL when that is no attempt. Programs
 * stamp their logs too, so any word but the English one needs all else to be in its place. */
static const char *attempt_word(const char *name, const char *stamp)
{
    const char *word = memrchr(name, '_', (size_t)(stamp - name));
    if (!word || word == name)
        return NULL;
    if (string_starts_with(word, "_attempt_"))
        return word;
    const char *rest = stamp + strlen(stamp_shape);
    bool is_word = stamp > word + 1 && strpbrk(word, "0123456789") > stamp;
    bool has_user = memchr(name, '_', (size_t)(word - name)) != NULL;
    return is_word && has_user && (*rest == '_' || word_is_among(rest, ".txt")) ? word : NULL;
}

bool parse_blackboard(const char *name, const char *below, NameParts *parsed)
{
    for (const char *stamp = strchr(name, '_'); stamp; stamp = strchr(stamp + 1, '_')) {
        const char *end = stamp_number(stamp) >= 0 ? attempt_word(name, stamp) : NULL;
        if (!end)
            continue;
        parsed->owner = string_copy_part(name, (size_t)(end - name));
        const char *underscore = strrchr(parsed->owner, '_');
        parsed->account = string_copy(underscore && underscore[1] ? underscore + 1 : parsed->owner);
        parsed->attempt = stamp_number(stamp);
        struct tm parts = {0};
        if (strptime(stamp, "_%Y-%m-%d-%H-%M-%S", &parts))
            parsed->time = time_from_local(parts);
        const char *rest = stamp + strlen(stamp_shape);
        parsed->is_receipt = word_is_among(rest, ".txt");
        if (!parsed->is_receipt)
            parsed->file = path_in_submission(*rest == '_' ? rest + 1 : *rest ? name : "", below);
        return true;
    }
    return false;
}

/* The receipt tells for certain where a user's name starts, when it has an underscore in it. */
void read_blackboard_receipt(const Text *bytes, NameParts *parsed)
{
    char *user = NULL;
    if (blackboard_receipt_parse(text_string(bytes), bytes->length, &parsed->person, &user) &&
        string_ends_with(parsed->owner, user))
        string_replace(&parsed->account, user);
    free(user);
}
