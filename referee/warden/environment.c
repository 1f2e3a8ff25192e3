#include "warden/environment.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "warden/system_paths.h"

static const char PLACEHOLDER[] = "$SCRATCH";

static const char *const CLEAN_ENVIRONMENT[] = {
    ("PATH=" SYSTEM_SEARCH_PATH),
    "HOME=$SCRATCH",
    "TMPDIR=$SCRATCH",
    "LANG=C.UTF-8",
    (CONFINED_VARIABLE "=1"),
#ifdef __SANITIZE_ADDRESS__
    /* Our engines are sanitized too, and the leak check needs ptrace. */
    "ASAN_OPTIONS=detect_leaks=0",
#endif
};

char *with_scratch_path(const char *word, const char *scratch)
{
    Text result = {0};
    for (const char *found = NULL; (found = strstr(word, PLACEHOLDER));) {
        text_add_bytes(&result, word, (size_t)(found - word));
        text_add(&result, scratch);
        word = found + strlen(PLACEHOLDER);
    }
    text_add(&result, word);
    return text_take(&result);
}

static bool is_set_in(const Strings *variables, const char *variable)
{
    size_t length = strcspn(variable, "=") + 1;
    for (size_t i = 0; i < variables->count; i++)
        if (strncmp(variables->items[i], variable, length) == 0)
            return true;
    return false;
}

Strings environment_make(const Strings *own, bool is_clean, const char *scratch)
{
    Strings variables = {0};
    for (size_t i = 0; i < own->count; i++) /* ours carry a user's text, which must not change */
        strings_add_owned(&variables, string_starts_with(own->items[i], "REFEREE_")
                                          ? string_copy(own->items[i])
                                          : with_scratch_path(own->items[i], scratch));
    for (size_t i = 0; is_clean && i < COUNT_OF(CLEAN_ENVIRONMENT); i++)
        if (!is_set_in(own, CLEAN_ENVIRONMENT[i]))
            strings_add_owned(&variables, with_scratch_path(CLEAN_ENVIRONMENT[i], scratch));
    for (char **ours = environ; !is_clean && *ours; ours++)
        if (!is_set_in(own, *ours))
            strings_add(&variables, *ours);
    return variables;
}
