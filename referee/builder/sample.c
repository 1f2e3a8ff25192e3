#include "builder/sample.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/embedded.h"
#include "base/unicode.h"
#include "builder/wrappers.h"
#include "player/shortage.h"

enum { MAX_QUOTED_BYTES = 300 };

LanguageSet sample_languages_of(const Recipe *recipe)
{
    /* Rust links with gcc, which does not make its programs C. */
    const Language *own = language_named(recipe->language);
    ToolSet other_tools = (recipe->needs | recipe->step_needs) & ~own->to_build;
    LanguageSet languages = 0;
    for (const Language *language = all_languages; language->name; language++)
        if (language->sample && (language == own || (other_tools & TOOL_BIT(language->tool))))
            languages |= LANGUAGE_BIT(language);
    return languages;
}

static const EmbeddedFile *source_of(const Language *language)
{
    char *path = string_format("engines/samples/%s", language->sample);
    const EmbeddedFile *source = embedded_find(path);
    free(path);
    assert(source);
    return source;
}

Entry sample_entry(const Language *language)
{
    const EmbeddedFile *source = source_of(language);
    return (Entry){
        .name = string_copy(language->name),
        .kind = ENTRY_FILES,
        .fingerprint = string_format("sample-%.16s", digest_of(source->data, source->size).text),
    };
}

Files sample_files(const Language *language)
{
    const EmbeddedFile *source = source_of(language);
    File file = {.path = string_copy(language->sample), .size = (int64_t)source->size};
    text_add_bytes(&file.bytes, source->data, source->size);
    Files files = {0};
    LIST_ADD(&files, file);
    return files;
}

Settings sample_settings(const Settings *settings)
{
    Settings preset = settings_preset(settings->game);
    Settings raised = *settings;
    raised.startup = MAX(settings->startup, preset.startup);
    raised.memory = MAX(settings->memory, preset.memory);
    return raised;
}

/* Ours, and those with which a runtime announces that an error follows. */
static bool is_heading(const char *line)
{
    static const char *const openings[] = {"Traceback",
                                           "File \"",
                                           "Picked up ",
                                           "Error occurred during",
                                           "Error: LinkageError",
                                           "Error: A JNI error",
                                           "fatal error encountered in SBCL"};
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (string_starts_with(line, openings[i]))
            return true;
    return !*line || string_ends_with(line, ":");
}

static bool tells_of_trouble(const char *line)
{
    static const char *const signs[] = {"error", "fatal", "fail", "not ", "insufficient"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strcasestr(line, signs[i]))
            return true;
    return false;
}

/* The first line that tells of trouble, or else the first that tells anything. NULL for none. */
static char *telling_line(const char *output)
{
    char *best = NULL;
    while (*output && !(best && tells_of_trouble(best))) {
        output += strspn(output, "# \t\n");
        size_t length = strcspn(output, "\n");
        char *line = string_copy_part(output, utf8_fit(output, length, MAX_QUOTED_BYTES));
        if (!is_heading(line) && (!best || tells_of_trouble(line)))
            string_replace(&best, line);
        free(line);
        output += length;
    }
    return best;
}

/* Without output, the first sentence for a student says what happened. The rest is advice. */
static char *symptom_of(const Fault *fault)
{
    char *line = telling_line(fault->evidence ? fault->evidence : "");
    const char *stop = strstr(fault->detail, ". ");
    int length = (int)(stop ? (size_t)(stop - fault->detail) : strlen(fault->detail));
    char *symptom =
        line ? string_format("\"%s\"", line) : string_format("%.*s", length, fault->detail);
    free(line);
    return symptom;
}

void sample_explain(const Language *language, const Fault *fault, bool is_built,
                    Toolchain *toolchain, Error *error)
{
    char *symptom = symptom_of(fault);
    char *tools = toolchain_paths(toolchain, language->to_run | language->to_build);
    error_set(error, STATUS_HOST,
              "%s does not work on this machine. A tiny, correct engine did not %s with %s: %s. "
              "Repair that (`sudo apt install --reinstall %s`) or put a working %s first on PATH, "
              "then run the same command again",
              tool_language(language->tool), is_built ? "start" : "build", tools, symptom,
              tool_package(language->tool), tool_command(language->tool));
    error->lacking_tool = tool_command(language->tool);
    free(tools);
    free(symptom);
}

void sample_mention_limit(const char *work, Error *error)
{
    Demand demand = demand_of_build(BUILD_MEMORY, work);
    Error lack;
    if (shortage_is_in_figures(&demand, 1, &lack))
        error_append(error, ". Or a limit is the cause: %s", lack.message);
}
