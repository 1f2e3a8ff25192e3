#include "site/private/host_facts.h"

#include "builder/toolchain.h"
#include "submission/disk_tree.h"

static bool has_tools(Toolchain *toolchain, ToolSet tools)
{
    Error ignored;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        if (tools & TOOL_BIT(kind) && !toolchain_find(toolchain, kind, &ignored))
            return false;
    return true;
}

/* It is the search that a build makes, so the two agree. */
static Strings find_languages(void)
{
    Strings names = {0};
    Toolchain *toolchain = toolchain_open();
    for (const Language *language = all_languages; language->name; language++)
        if (language->sample && has_tools(toolchain, language->to_build | language->to_run))
            strings_add(&names, tool_language(language->tool));
    toolchain_close(toolchain);
    strings_sort(&names);
    return names;
}

static Strings list_files(const char *folder)
{
    Strings paths = {0};
    Files files = {0};
    Error ignored; /* no build can do without them, and it tells the instructor */
    disk_tree_list(folder, NULL, MAX_SUBMISSION_FILES, &files, &ignored);
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i].kind != FILE_FOLDER)
            strings_add(&paths, files.items[i].path);
    files_free(&files);
    return paths;
}

HostFacts host_facts_find(const char *course_folder)
{
    return (HostFacts){find_languages(), course_folder ? list_files(course_folder) : (Strings){0}};
}

void host_facts_free(HostFacts *facts)
{
    strings_free(&facts->languages);
    strings_free(&facts->course_files);
}
