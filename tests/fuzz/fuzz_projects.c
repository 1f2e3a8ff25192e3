/* A project's files, on their way to a build: whatever they are called and hold, the list stays
 * sorted and inside its folder, and each candidate is one of them.
 * The input is files with a form feed between them, each a line with its path and then its text. A
 * path that starts with + is the course's. */
#include "builder/candidates.h"
#include "builder/plan.h"
#include "fuzz.h"
#include "submission/file_name.h"
#include "submission/normalize.h"
#include "submission/overlay.h"

static void add_file(const char *part, Files *own, Files *course)
{
    bool is_course = *part == '+';
    part += is_course;
    size_t length = strcspn(part, "\n");
    char *given = string_copy_part(part, length);
    File file = {.path = file_name_normalize(given)};
    text_add(&file.bytes, part + length + (part[length] != '\0'));
    if (file.path && *file.path)
        LIST_ADD(is_course ? course : own, file);
    else
        file_free(&file);
    free(given);
}

static void check_paths(const Files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        char *path = file_name_normalize(files->items[i].path);
        MUST(string_equal(path, files->items[i].path));
        MUST(i == 0 || strcmp(files->items[i - 1].path, path) < 0);
        free(path);
    }
}

static void check_candidates(const Files *files, const Strings *course_paths)
{
    ClassifiedFiles all = classify_files(files);
    Candidates candidates = candidates_find(&all, course_paths);
    for (size_t i = 0; i < candidates.count; i++) {
        const ClassifiedFile *file = classified_files_find(&all, candidates.items[i].path);
        MUST(file);
        Recipe recipe = plan_recipe(file, &all);
        MUST(recipe.language);
        recipe_free(&recipe);
    }
    candidates_free(&candidates);
    free(all.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = argument_of(data, size);
    Files own = {0};
    Files course = {0};
    for (char *rest = text, *part; (part = strsep(&rest, "\f"));)
        add_file(part, &own, &course);
    files_sort(&own);
    files_sort(&course);
    files_normalize(&own);
    files_normalize(&course);

    Strings course_paths = {0};
    if (course.count > 0)
        files_lay_over(&own, &course, &course_paths);
    check_paths(&own);
    check_candidates(&own, &course_paths);
    strings_free(&course_paths);
    files_free(&course);
    files_free(&own);
    free(text);
    return 0;
}
