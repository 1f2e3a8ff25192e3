#include "submission/version_demands.h"

#include <regex.h>

#include "os/files.h"

/* The second group of the first match is replaced. */
static const struct {
    const char *file_name, *pattern, *replacement;
} demands[] = {
    /* A range keeps the policies of the version that was asked for. */
    {"CMakeLists.txt",
     "^(cmake_minimum_required *\\( *VERSION +)()(3\\.[12][0-9]|3\\.3[01]|4\\.[0-9]+)(\\.[0-9]+)?[ "
     ")]",
     "3.10..."},
    {"go.mod", "^(go [0-9]+\\.[0-9]+)(\\.[0-9]+)", ""},
    {"go.mod", "^()(toolchain .*)", ""},
    /* Version 4 differs only in how it spells git addresses. */
    {"Cargo.lock", "^(version = )(4)\r?$", "3"},
    /* Cargo wants these at hand even when it builds no test. It ignores what is under `metadata`.
     */
    {"Cargo.toml", "^(\\[)(dev-dependencies)\\]", "package.metadata.for-tests"},
};

static void replace_match(Text *bytes, const char *pattern, const char *replacement)
{
    regex_t compiled;
    regmatch_t groups[3];
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE | REG_ICASE) != 0)
        return;
    if (regexec(&compiled, text_string(bytes), COUNT_OF(groups), groups, 0) == 0) {
        Text changed = {0};
        text_add_bytes(&changed, text_string(bytes), (size_t)groups[2].rm_so);
        text_add(&changed, replacement);
        text_add(&changed, text_string(bytes) + groups[2].rm_eo);
        text_free(bytes);
        *bytes = changed;
    }
    regfree(&compiled);
}

void relax_version_demands(File *file)
{
    for (size_t i = 0; i < COUNT_OF(demands); i++)
        if (string_equal(path_name(file->path), demands[i].file_name))
            replace_match(&file->bytes, demands[i].pattern, demands[i].replacement);
}
