#include "builder/failed_step.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#include "builder/step_commands.h"
#include "builder/wrappers.h"
#include "os/files.h"
#include "player/closed_path.h"
#include "submission/file_name.h"
#include "submission/source_scan.h"

#define LACKS_DEPENDENCY                                                                           \
    "The project declares a dependency that is not here, and builds have no network. Use only "    \
    "the standard library, hand in the dependency with the project, or ask the instructor to "     \
    "supply it with --with."
#define LACKS_NEWER_TOOL                                                                           \
    "The project needs a newer compiler than this machine has. Write it for an older version, or " \
    "ask the instructor to install a newer one."
#define LACKS_COMMAND                                                                              \
    "The build calls a command that this machine does not have. Use another, or ask the "          \
    "instructor to install it."
#define LACKS_HEADER                                                                               \
    "It includes a header that is not here. Linux has none of those that only Windows has, such "  \
    "as conio.h and windows.h: take that line out, with what uses it. If the header is your own, " \
    "hand it in too, with the same capitals in its name."
#define LACKS_PACKAGE                                                                              \
    "It imports a package that is not here. Use only the standard library, or hand in that "       \
    "package's files too."
#define LACKS_MAIN                                                                                 \
    "It has functions, but no `main` that calls them. Add one that reads and answers our "         \
    "messages. If the course has a driver, the instructor gives it with --with."

/* With `declared_in`, what follows the sign must be named in such a file, after `section`:
 * otherwise it is more likely a slip in an import. */
static const struct {
    const char *sign;
    BuildCause cause;
    const char *detail;
    const char *declared_in, *section;
} signs[] = {
    {"no matching package named", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {"as a dependency of package", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {"error: failed to download", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {"no required module provides package", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {"missing go.sum entry", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {"module lookup disabled", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {"Could not find a package configuration", CAUSE_MISSING_DEPENDENCY,
     .detail = LACKS_DEPENDENCY},
    {"Could NOT find ", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {"but the target was not found", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {"FETCHCONTENT_FULLY_DISCONNECTED is set", CAUSE_MISSING_DEPENDENCY,
     .detail = LACKS_DEPENDENCY},
    {"fatal error: ", CAUSE_MISSING_DEPENDENCY, LACKS_DEPENDENCY, "CMakeLists.txt",
     "FetchContent_Declare"},
    {"error: package ", CAUSE_MISSING_DEPENDENCY, LACKS_DEPENDENCY,
     "pom.xml build.gradle build.gradle.kts libs.versions.toml", "dependenc"},
    {"error: module not found: ", CAUSE_MISSING_DEPENDENCY, .detail = LACKS_DEPENDENCY},
    {".h: No such file or directory", CAUSE_BUILD_FAILED, .detail = LACKS_HEADER},
    {".hpp: No such file or directory", CAUSE_BUILD_FAILED, .detail = LACKS_HEADER},
    {"error: package ", CAUSE_BUILD_FAILED, .detail = LACKS_PACKAGE},
    {"this version of Cargo", CAUSE_UNSUPPORTED_LANGUAGE, .detail = LACKS_NEWER_TOOL},
    {"requires rustc ", CAUSE_UNSUPPORTED_LANGUAGE, .detail = LACKS_NEWER_TOOL},
    {"requires go >= ", CAUSE_UNSUPPORTED_LANGUAGE, .detail = LACKS_NEWER_TOOL},
    {"are a preview feature", CAUSE_UNSUPPORTED_LANGUAGE, .detail = LACKS_NEWER_TOOL},
    {": command not found", CAUSE_UNSUPPORTED_LANGUAGE, .detail = LACKS_COMMAND},
    {"] Error 127", CAUSE_UNSUPPORTED_LANGUAGE, .detail = LACKS_COMMAND},
    {"undefined reference to `main'", CAUSE_NO_PROGRAM, .detail = LACKS_MAIN},
    {"`main` function not found", CAUSE_NO_PROGRAM, .detail = LACKS_MAIN},
    {"function main is undeclared", CAUSE_NO_PROGRAM, .detail = LACKS_MAIN},
};

/* Whether a telling part of a name such as `com.google.gson` or `nlohmann/json.hpp` is there. */
static bool names_part_of(const char *declarations, const char *name)
{
    bool is_named = false;
    while (!is_named && isalnum((unsigned char)*name)) {
        size_t length = strcspn(name, "./: \n");
        char *part = string_copy_part(name, length);
        is_named = length >= 3 && !word_is_among(part, "com org net java javax util hpp") &&
                   strcasestr(declarations, part);
        free(part);
        name += length + (name[length] == '.' || name[length] == '/');
    }
    return is_named;
}

static bool is_declared(const FailedStep *failed, size_t row, const char *name)
{
    for (size_t i = 0; i < failed->files->count; i++) {
        const ClassifiedFile *file = &failed->files->items[i];
        const char *section = word_is_among(path_name(file->file->path), signs[row].declared_in)
                                  ? strstr(file_text(file), signs[row].section)
                                  : NULL;
        if (section && names_part_of(section, name))
            return true;
    }
    return false;
}

/* An older javac says only that it expected a class. */
static bool has_compact_java(const FailedStep *failed)
{
    bool has = false;
    for (size_t i = 0;
         !has && strstr(failed->output, "error: class, interface, ") && i < failed->files->count;
         i++) {
        const ClassifiedFile *file = &failed->files->items[i];
        JavaOutline outline =
            java_outline(string_equal(file->language, "java") ? file_text(file) : "");
        has = outline.is_compact;
        java_outline_free(&outline);
    }
    return has;
}

static char *detail_from_output(const FailedStep *failed, BuildCause *cause)
{
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        const char *found = strstr(failed->output, signs[i].sign);
        if (found &&
            (!signs[i].declared_in || is_declared(failed, i, found + strlen(signs[i].sign)))) {
            *cause = signs[i].cause;
            return string_copy(signs[i].detail);
        }
    }
    *cause = has_compact_java(failed) ? CAUSE_UNSUPPORTED_LANGUAGE : CAUSE_BUILD_FAILED;
    if (*cause == CAUSE_UNSUPPORTED_LANGUAGE)
        return string_copy(
            "A `main` outside any class needs Java 25, and this machine has an older one. Put it "
            "in a class, or ask the instructor to install Java 25.");
    return string_format(
        "The build failed: %s. Fix the first error that it reports, and check it again.",
        step_failure(failed->step));
}

/* A Makefile's compilers may warn at length before the error. */
static const char *from_first_error(const char *output)
{
    static const char *const marks[] = {"error:", "undefined reference", "error[E", "CMake Error",
                                        ".go:"};
    const char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *found = strstr(output, marks[i]);
        if (found && (!first || found < first))
            first = found;
    }
    while (first && first > output && first[-1] != '\n')
        first--;
    return first ? first : output;
}

static char *detail_for(const FailedStep *failed, BuildCause *cause)
{
    ExitKind kind = failed->outcome->process_exit.kind;
    *cause = failed->outcome->timed_out ? CAUSE_BUILD_TIMEOUT : CAUSE_BUILD_OVER_LIMIT;
    if (failed->outcome->timed_out)
        return string_format("The build did not finish within its time limit of %s. Have it only "
                             "compile: no tests, no search and no waiting for input.",
                             duration_label(failed->time_limit).text);
    if (kind == PROCESS_OVER_MEMORY)
        return string_format("The build used more than its %s of memory. Have it only compile.",
                             size_label(BUILD_MEMORY).text);
    if (kind == PROCESS_OVER_PROCESSES || kind == PROCESS_OVER_DISK)
        return string_format("The build %s. Have it only compile.",
                             kind == PROCESS_OVER_DISK ? "wrote too much to the disk"
                                                       : "started too many processes");
    char *detail = detail_from_output(failed, cause);
    /* A tool that looks for a dependency is denied much on its way. */
    char *denial = failed->confined && *cause != CAUSE_MISSING_DEPENDENCY
                       ? closed_path_advice(failed->confined, from_first_error(failed->output))
                       : NULL;
    if (denial) {
        *cause = CAUSE_DENIED_READ;
        free(detail);
        detail = string_format("The build failed. %s", denial);
    }
    free(denial);
    return detail;
}

/* Node's own stack and the compilers' closing remarks say nothing to a student. */
static bool is_epilogue(const char *rest)
{
    return string_starts_with(rest, "\n    at ") || string_starts_with(rest, "\ncollect2: ") ||
           string_starts_with(rest, "\ncompilation terminated") ||
           string_starts_with(rest, "\nonly showing the first");
}

/* Its paths are made relative to the submission. */
static char *evidence_from(const char *output, const char *work)
{
    Text evidence = {0};
    for (output = from_first_error(output); *output && !is_epilogue(output);) {
        if (string_starts_with(output, work) && output[strlen(work)] == '/')
            output += strlen(work) + 1;
        else
            text_add_char(&evidence, *output++);
    }
    return text_take(&evidence);
}

Fault failed_step_explain(const FailedStep *failed, bool *is_for_a_lack)
{
    BuildCause cause = CAUSE_BUILD_FAILED;
    char *detail = detail_for(failed, &cause);
    char *evidence = evidence_from(failed->output, failed->work);
    Fault fault = build_fault(cause, detail, evidence);
    *is_for_a_lack = cause == CAUSE_MISSING_DEPENDENCY || cause == CAUSE_UNSUPPORTED_LANGUAGE ||
                     cause == CAUSE_DENIED_READ;
    free(evidence);
    free(detail);
    return fault;
}

char *failed_step_lacking_folder(const char *output)
{
    static const char *const marks[] = {"can't create ", "cannot open output file ",
                                        "opening dependency file "};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        const char *start = strstr(output, marks[i]);
        start = start ? start + strlen(marks[i]) : "";
        size_t length = strcspn(start, ":\n");
        if (length > NAME_MAX || !string_starts_with(start + length, ": No such file"))
            continue;
        char *path = string_copy_part(start, length);
        char *folder = *path == '/' ? NULL : path_folder(path);
        free(path);
        return folder;
    }
    return NULL;
}
