#include "builder/plan_script.h"

#include <stdlib.h>
#include <unistd.h>

#include "builder/plan_java.h"
#include "builder/search_path.h"
#include "builder/sources.h"
#include "os/files.h"
#include "submission/source_scan.h"

static bool has_compiled_java(const ClassifiedFiles *all)
{
    return has_role(all, ROLE_JAR, "java") || has_role(all, ROLE_CLASS, "java");
}

static bool any_file_uses(const ClassifiedFiles *all, FileRole role, const Language *language)
{
    return any_file_has_word(all, role, language->interpreters) ||
           any_file_has_word(all, role, language->compilers);
}

static ToolSet tools_named(const ClassifiedFiles *all, FileRole role)
{
    ToolSet tools = 0;
    for (const Language *language = all_languages; language->name; language++)
        if (any_file_uses(all, role, language))
            tools |= language->to_run | language->to_build;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        if (any_file_has_word(all, role, tool_command(kind)))
            tools |= TOOL_BIT(kind);
    return tools;
}

/* Make has rules of its own for C and C++, and so does not name their compilers. */
static bool project_builds(const ClassifiedFile *project, const Language *language,
                           const ClassifiedFiles *all)
{
    if (project->role == ROLE_CARGO)
        return language->step == STEP_COMPILE_RUST;
    return language->step == STEP_COMPILE_C ||
           (project->role == ROLE_MAKEFILE &&
            (!language->is_tried_last || any_file_uses(all, ROLE_MAKEFILE, language)));
}

void plan_project(Recipe *recipe, const ClassifiedFile *project, const ClassifiedFiles *all)
{
    if (project->role == ROLE_MAKEFILE) {
        recipe->step = STEP_MAKE;
        recipe->step_needs = TOOL_BIT(TOOL_MAKE);
        recipe->wants = tools_named(all, ROLE_MAKEFILE);
    } else if (project->role == ROLE_CMAKE) {
        recipe->step = STEP_CMAKE;
        recipe->step_needs = TOOL_BIT(TOOL_CMAKE) | TOOL_BIT(TOOL_MAKE);
        recipe->wants = TOOL_BIT(TOOL_CC) | TOOL_BIT(TOOL_CXX);
    } else {
        recipe->step = STEP_CARGO;
        recipe->step_needs = TOOL_BIT(TOOL_CARGO);
    }
    recipe->commands = search_path_words(all);
    for (const Language *language = all_languages; language->name; language++) {
        if (!has_role(all, ROLE_SOURCE, language->name) || !project_builds(project, language, all))
            continue;
        if (string_equal(recipe->language, "unknown"))
            recipe->language = language->name;
        recipe->step_needs |= language->to_run | language->to_build;
    }
}

static void plan_interpreter(Recipe *recipe, const char *text)
{
    char *name = source_interpreter(text);
    const char *start = name ? text + 2 + strspn(text + 2, " \t") : "";
    char *declared = string_copy_part(start, strcspn(start, " \t\n"));
    char *found = search_path_find(name ? name : "bash");
    bool is_shell = string_equal(recipe->language, "shell");
    bool starts_itself = found && access(declared, X_OK) == 0 &&
                         (path_is_within(declared, "/usr") || path_is_within(declared, "/bin"));
    if (!found && is_shell)
        found = search_path_find("bash");
    if (!starts_itself && (found || is_shell))
        recipe->shell = string_copy(found ? found : "/bin/sh");
    if (!found && !is_shell) {
        char *line = string_copy_part(text, strcspn(text, "\n"));
        recipe->broken = build_fault(
            CAUSE_UNSUPPORTED_LANGUAGE,
            "The script's first line names an interpreter that this machine does not have. Use "
            "another language, or ask the instructor to install it.",
            line);
        free(line);
    }
    free(found);
    free(declared);
    free(name);
}

void plan_script(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    recipe->runner = RUN_SCRIPT;
    recipe->wants = tools_named(all, ROLE_SCRIPT);
    recipe->commands = search_path_words(all);
    plan_interpreter(recipe, file_text(main));
    for (const Language *language = all_languages; language->name; language++) {
        bool has_sources = has_role(all, ROLE_SOURCE, language->name);
        if (any_file_uses(all, ROLE_SCRIPT, language) &&
            (has_sources || (language->runner == RUN_CLASS && has_compiled_java(all))))
            recipe->needs |= language->to_run;
        if ((has_sources || !*language->extensions) &&
            source_has_any_word(file_text(main), language->compilers)) {
            recipe->step = STEP_REHEARSE;
            recipe->step_needs |= language->to_build;
        }
    }
    if (recipe->step == STEP_NONE && (recipe->needs & TOOL_BIT(TOOL_JAVA)) &&
        !has_compiled_java(all))
        plan_java_for_script(recipe, all);
}
