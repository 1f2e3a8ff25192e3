#include "intake/submission_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/unicode.h"
#include "submission/file_name.h"
#include "tournament/entry.h"

enum { MAX_ID_DIGITS = 18 };

static size_t count_digits(const char *text)
{
    size_t count = strspn(text, "0123456789");
    return count <= MAX_ID_DIGITS ? count : 0;
}

/* What follows `_DIGITS_`, or NULL. */
static const char *after_number(const char *text)
{
    size_t digits = *text == '_' ? count_digits(text + 1) : 0;
    return digits > 0 && text[1 + digits] == '_' ? text + 2 + digits : NULL;
}

static bool is_canvas_page(const char *file)
{
    return word_is_among(file, "link.html text.html");
}

/* name[_LATE]_<user id>_<attachment id>_<file> */
static bool parse_canvas(const char *name, SubmissionName *parsed)
{
    for (const char *id = strchr(name, '_'); id; id = strchr(id + 1, '_')) {
        const char *attachment = id > name ? after_number(id) : NULL;
        const char *file = attachment ? after_number(attachment - 1) : NULL;
        if (!(file && *file) && !(attachment && is_canvas_page(attachment)))
            continue;
        /* In `team_7_4021_88310_main.py` the 7 is the name's. */
        if (file && attachment - id <= 4 && count_digits(file) > 3 && after_number(file - 1))
            continue;
        size_t length = (size_t)(id - name);
        parsed->late = length >= 5 && strncasecmp(id - 5, "_LATE", 5) == 0;
        parsed->person = string_copy_part(name, parsed->late ? length - 5 : length);
        parsed->user_id = string_copy_part(id + 1, count_digits(id + 1));
        parsed->owner = string_format("%s_%s", parsed->person, parsed->user_id);
        parsed->attempt = file ? strtoll(attachment, NULL, 10) : 0;
        parsed->file = string_copy(file);
        return true;
    }
    return false;
}

/* Full Name_<id>_assignsubmission_file[_[<file>]] */
static bool parse_moodle(const char *name, SubmissionName *parsed)
{
    static const char mark[] = "_assignsubmission_";
    const char *end = strstr(name, mark);
    const char *id = end;
    while (id && id > name && isdigit((unsigned char)id[-1]))
        id--;
    if (!id || id == end || id == name || id[-1] != '_')
        return false;
    parsed->person = string_copy_part(name, (size_t)(id - 1 - name));
    parsed->user_id = string_copy_part(id, (size_t)(end - id));
    parsed->owner = string_copy_part(name, (size_t)(end - name));
    const char *plugin = end + strlen(mark);
    if (string_starts_with(plugin, "file")) {
        const char *file = plugin + strlen("file");
        parsed->file = string_copy(file + (*file == '_'));
    }
    return true;
}

/* <assignment>_<user>_attempt_<YYYY-MM-DD-HH-MM-SS>, then _<file>, or .txt for the receipt */
static bool parse_blackboard(const char *name, SubmissionName *parsed)
{
    static const char mark[] = "_attempt_";
    static const char shape[] = "0000-00-00-00-00-00";
    for (const char *end = strstr(name, mark); end; end = strstr(end + 1, mark)) {
        const char *stamp = end + strlen(mark);
        int64_t attempt = 0;
        size_t i = 0;
        for (; shape[i] == '-' ? stamp[i] == '-' : shape[i] && isdigit((unsigned char)stamp[i]);
             i++)
            attempt = shape[i] == '-' ? attempt : attempt * 10 + (stamp[i] - '0');
        if (shape[i] || end == name)
            continue;
        const char *rest = stamp + i;
        parsed->owner = string_copy_part(name, (size_t)(end - name));
        const char *underscore = strrchr(parsed->owner, '_');
        parsed->user_id = string_copy(underscore && underscore[1] ? underscore + 1 : parsed->owner);
        parsed->attempt = attempt;
        if (!word_is_among(rest, ".txt"))
            parsed->file = string_copy(*rest == '_' ? rest + 1 : *rest ? name : "");
        return true;
    }
    return false;
}

/* submission_<id> */
static bool parse_gradescope(const char *name, SubmissionName *parsed)
{
    static const char mark[] = "submission_";
    if (!string_starts_with(name, mark))
        return false;
    const char *id = name + strlen(mark);
    if (count_digits(id) == 0 || id[count_digits(id)] != '\0')
        return false;
    parsed->owner = string_copy(name);
    parsed->attempt = strtoll(id, NULL, 10);
    parsed->file = string_copy("");
    return true;
}

SubmissionName submission_name_parse(const char *name)
{
    SubmissionName parsed = {0};
    parsed.system = parse_moodle(name, &parsed)       ? SYSTEM_MOODLE
                    : parse_blackboard(name, &parsed) ? SYSTEM_BLACKBOARD
                    : parse_gradescope(name, &parsed) ? SYSTEM_GRADESCOPE
                    : parse_canvas(name, &parsed)     ? SYSTEM_CANVAS
                                                      : SYSTEM_NONE;
    if (parsed.system == SYSTEM_NONE) {
        parsed.owner = string_copy(name);
        parsed.file = string_copy(name);
    }
    if (parsed.file && word_is_among(parsed.file, ". .."))
        string_replace(&parsed.file, "file");
    return parsed;
}

void submission_name_free(SubmissionName *name)
{
    free(name->owner);
    free(name->person);
    free(name->user_id);
    free(name->file);
    *name = (SubmissionName){0};
}

static void add_fitted(Text *name, const char *words, size_t room)
{
    Text clean = {0};
    text_add_clean_line(&clean, words, strlen(words));
    const char *start = text_string(&clean) + strspn(text_string(&clean), " ");
    size_t length = utf8_fit(start, strlen(start), room);
    while (length > 0 && start[length - 1] == ' ')
        length--;
    text_add_bytes(name, start, length);
    text_free(&clean);
}

char *entry_name_from(const char *words, const char *ending)
{
    Text end = {0};
    add_fitted(&end, ending, MAX_NAME_BYTES / 2);
    Text name = {0};
    add_fitted(&name, words, MAX_NAME_BYTES - end.length);
    if (name.length == 0)
        text_add(&name, "entry");
    text_add(&name, text_string(&end));
    text_free(&end);
    return text_take(&name);
}
