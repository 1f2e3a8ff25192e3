/* name[_LATE]_<user id>_<attachment id>_<file>, or under anonymous grading
 * [LATE_]anon_<five characters>_<attachment id>_<file>. Canvas keeps only the letters and digits
 * of a name, which may leave none. */
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "intake/systems/parsers.h"
#include "submission/file_name.h"

enum { ANONYMOUS_ID_LENGTH = 5 };

/* What follows `_DIGITS_`, or NULL. */
static const char *after_number(const char *text)
{
    size_t digits = *text == '_' ? count_id_digits(text + 1) : 0;
    return digits > 0 && text[1 + digits] == '_' ? text + 2 + digits : NULL;
}

/* What follows the student: `_<attachment id>_<file>`, or the page for a link or for typed text. */
static bool parse_upload(const char *upload, const char *below, NameParts *parsed)
{
    const char *file = after_number(upload);
    if (!file || !*file)
        return word_is_among(upload, "_link.html _text.html");
    parsed->attempt = strtoll(upload + 1, NULL, 10);
    parsed->file = path_in_submission(file, below);
    return true;
}

/* Canvas reads the first two numbers between underscores as the user and the attachment, so the
 * name must hold none. */
static char *feedback_prefix(const NameParts *parsed)
{
    if (!parsed->file)
        return NULL;
    if (!parsed->person)
        return string_format("%s_%lld_", parsed->owner, (long long)parsed->attempt);
    const char *name = parsed->person;
    bool is_safe = name[strspn(name, "0123456789")] && !strpbrk(name, "_.") &&
                   !word_is_among(name, "anon late");
    return string_format("%s_%s_%lld_", is_safe ? name : "student", parsed->account,
                         (long long)parsed->attempt);
}

static bool parse_anonymous(const char *name, const char *below, NameParts *parsed)
{
    const char *owner = name + (string_starts_with(name, "LATE_") ? strlen("LATE_") : 0);
    if (!string_starts_with(owner, "anon_"))
        return false;
    const char *id = owner + strlen("anon_");
    const char *end = id;
    while (isalnum((unsigned char)*end))
        end++;
    if (end - id != ANONYMOUS_ID_LENGTH || !parse_upload(end, below, parsed))
        return false;
    parsed->owner = string_copy_part(owner, (size_t)(end - owner));
    parsed->late = owner != name;
    parsed->feedback_prefix = feedback_prefix(parsed);
    return true;
}

/* In `team_7_4021_88310_main.py` the 7 is the name's. */
static bool is_part_of_name(const char *number)
{
    const char *next = after_number(number);
    const char *third = after_number(next - 1);
    return third && next - number <= 4 && count_id_digits(third) > 3 && after_number(third - 1);
}

bool parse_canvas(const char *name, const char *below, NameParts *parsed)
{
    if (parse_anonymous(name, below, parsed))
        return true;
    for (const char *id = strchr(name, '_'); id; id = strchr(id + 1, '_')) {
        const char *upload = after_number(id);
        if (!upload || is_part_of_name(id) || !parse_upload(upload - 1, below, parsed))
            continue;
        size_t length = (size_t)(id - name);
        parsed->late = length >= 5 && strncasecmp(id - 5, "_LATE", 5) == 0;
        parsed->person = string_copy_part(name, parsed->late ? length - 5 : length);
        parsed->account = string_copy_part(id + 1, count_id_digits(id + 1));
        parsed->owner = string_format("%s_%s", parsed->person, parsed->account);
        parsed->feedback_prefix = feedback_prefix(parsed);
        return true;
    }
    return false;
}
