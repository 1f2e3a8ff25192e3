#include "builder/invocation.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/words.h"
#include "builder/command_line.h"
#include "builder/search_path.h"
#include "builder/step_commands.h"
#include "builder/wrappers.h"
#include "os/files.h"
#include "player/other_users.h"
#include "player/warden_client.h"
#include "warden/build_access.h"
#include "warden/system_paths.h"

/* With Landlock it is enough to name a folder in the program. */
static bool let_in(const BuildContext *context, const char *folder, Error *error)
{
    return !wardens_rely_on_modes() || build_access_grant(context->store, folder, error);
}

/* It is no student's fault that a command which the instructor has is out of an engine's reach. */
static bool check_commands(const Recipe *recipe, Error *error)
{
    if (recipe->broken.detail)
        return !string_equal(recipe->broken.cause, "unsupported_language") ||
               search_path_check_reach(recipe->broken.evidence, "", error);
    char *supplied = wrappers_names();
    bool is_well =
        recipe->runner != RUN_SCRIPT || search_path_check_reach(recipe->commands, supplied, error);
    free(supplied);
    return is_well;
}

/* `tools` gets those that are there. */
static bool find_tools(const BuildContext *context, ToolSet needs, ToolSet wants,
                       const Tool **tools, Program *program, Error *error)
{
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++) {
        bool is_asked = (needs | wants) & TOOL_BIT(kind);
        const Tool *tool = is_asked ? toolchain_find(context->toolchain, kind, error) : NULL;
        if (!tool && (needs & TOOL_BIT(kind)))
            return false;
        for (size_t i = 0; tool && i < tool->readable.count; i++)
            if (!strings_contain(&program->readable, tool->readable.items[i]))
                strings_add(&program->readable, tool->readable.items[i]);
        if (tool)
            tool_add_environment(kind, &program->environment);
        tools[kind] = tool;
    }
    strings_add_all(&program->readable, &context->readable);

    return true;
}

static bool put_on_path(const BuildContext *context, const Tool **tools, const char *idle,
                        int64_t memory, const char *rest, Program *program, Error *error)
{
    bool has_any = idle != NULL;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        has_any |= tools[kind] != NULL;
    char *folder = has_any ? wrappers_make(context->store, tools, idle, memory, error) : NULL;
    if (has_any && !folder)
        return false;
    strings_add_owned(&program->environment,
                      string_format("PATH=%s%s%s", folder ? folder : "", folder ? ":" : "", rest));
    if (folder)
        strings_add_owned(&program->readable, folder);
    return !folder || let_in(context, folder, error);
}

/* The script's folder is read-only in a game, and its compilers have done their work. */
static char *idle_commands(const Recipe *recipe)
{
    Text words = {0};
    text_add(&words, word_is_among("cmake", recipe->commands) ? "make" : "cmake");
    for (const Language *language = all_languages; language->name; language++)
        text_format(&words, "%s%s", *language->compilers ? " " : "", language->compilers);
    return text_take(&words);
}

static bool let_call_tools(const BuildContext *context, const Recipe *recipe, const Tool **tools,
                           int64_t memory, Program *program, Error *error)
{
    char *idle = recipe->is_rehearsed ? idle_commands(recipe) : NULL;
    char *path = search_path_allow(recipe->commands, program);
    bool is_done = put_on_path(context, tools, idle, memory, path, program, error);
    free(path);
    free(idle);
    return is_done;
}

static void start_in(const Recipe *recipe, const char *work, Program *program)
{
    *program = (Program){.language = recipe->language,
                         .file = string_copy(recipe->file),
                         .only_defines = recipe->only_defines,
                         .directory = path_join(work, recipe->folder)};
    program->directory[strlen(program->directory) - 1] = '\0';
    if (*recipe->folder)
        strings_add(&program->readable, work);
}

/* Runs a file as `python -m` would. Its package is loaded by path, because that may be the
 * submission's own folder, whose parent it may not read. The package's folders come last on the
 * search path, where its `types.py` cannot hide the standard one. */
static const char python_package_launcher[] =
    "import sys\n"
    "sys.path = [folder for folder in sys.path if folder]\n"
    "import runpy\n"
    "from importlib import machinery, util\n"
    "from os import path\n"
    "home, name = path.split(path.abspath(sys.argv.pop()))\n"
    "top, names = home, [name[:-3]]\n"
    "while path.isfile(path.join(path.dirname(top), '__init__.py')):\n"
    "    top, name = path.split(top)\n"
    "    names.insert(0, name)\n"
    "sys.path += [path.dirname(top), home, path.abspath('.')]\n"
    "package, init = path.basename(top).replace('.', '_'), path.join(top, '__init__.py')\n"
    "spec = (util.spec_from_file_location(package, init) if path.isfile(init)\n"
    "        else machinery.ModuleSpec(package, None))\n"
    "spec.submodule_search_locations = [top]\n"
    "sys.modules[package] = util.module_from_spec(spec)\n"
    "if path.isfile(init):\n"
    "    spec.loader.exec_module(sys.modules[package])\n"
    "runpy.run_module('.'.join([package] + names), run_name='__main__', alter_sys=True)\n";

static void add_python_words(const Recipe *recipe, Program *program)
{
    if (recipe->is_unbuffered)
        strings_add(&program->argv, "-u");
    if (recipe->is_in_package)
        ADD_WORDS(&program->argv, "-c", python_package_launcher);
    else if (strchr(recipe->main, '/') || *recipe->folder)
        strings_add(&program->environment, *recipe->folder ? "PYTHONPATH=.:.." : "PYTHONPATH=.");
}

static void add_engine_words(const Recipe *recipe, const Tool **tools, int64_t memory,
                             Program *program)
{
    Strings *argv = &program->argv;
    if (recipe->runner == RUN_NATIVE || recipe->runner == RUN_SCRIPT) {
        if (recipe->shell)
            strings_add(argv, recipe->shell);
        strings_add_owned(argv, path_join(program->directory, recipe->main));
        return;
    }
    if (recipe->runner == RUN_PYTHON) {
        add_runtime(argv, tools, TOOL_PYTHON, memory);
        add_python_words(recipe, program);
    } else if (recipe->runner == RUN_LISP) {
        add_runtime(argv, tools, TOOL_SBCL, memory);
        strings_add(argv, "--script");
    } else if (recipe->runner == RUN_NODE) {
        add_runtime(argv, tools, TOOL_NODE, memory);
    } else {
        add_runtime(argv, tools, TOOL_JAVA, memory);
        if (recipe->runner == RUN_JAR)
            strings_add(argv, "-jar");
        else
            ADD_WORDS(argv, "-cp", recipe->class_path);
    }
    add_file(argv, recipe->main);
}

bool invoke_engine(const BuildContext *context, const Recipe *recipe, const char *work,
                   Program *program, Error *error)
{
    if (!check_commands(recipe, error))
        return false;
    if (recipe->broken.detail) {
        *program = (Program){.language = recipe->language,
                             .file = string_copy(recipe->file),
                             .broken = fault_copy(&recipe->broken)};
        return true;
    }
    start_in(recipe, work, program);
    const Tool *tools[TOOL_COUNT];
    if (!let_in(context, work, error) ||
        !find_tools(context, recipe->needs, recipe->wants, tools, program, error))
        return false;
    add_engine_words(recipe, tools, context->memory, program);
    program->needs_no_runtime = recipe->runner == RUN_NATIVE && !recipe->commands;
    if (recipe->needs & INTERPRETERS & ~TOOL_BIT(TOOL_PYTHON))
        program->heap = wrappers_heap(context->memory);
    return !recipe->commands ||
           let_call_tools(context, recipe, tools, context->memory, program, error);
}

bool invoke_step(const BuildContext *context, const Recipe *recipe, const char *work,
                 bool main_only, Program *program, Error *error)
{
    start_in(recipe, work, program);
    const Tool *tools[TOOL_COUNT];
    if (!let_in(context, work, error) || !find_tools(context, recipe->needs | recipe->step_needs,
                                                     recipe->wants, tools, program, error))
        return false;
    if (recipe->step == STEP_REHEARSE)
        add_engine_words(recipe, tools, BUILD_MEMORY, program);
    else
        step_add_words(recipe, tools, main_only ? 1 : recipe->sources.count, &program->argv);
    return !step_uses_path(recipe->step) ||
           let_call_tools(context, recipe, tools, BUILD_MEMORY, program, error);
}

bool invoke_command(const BuildContext *context, const Entry *entry, Program *program, Error *error)
{
    *program = (Program){.language = "command", .directory = string_copy(entry->directory)};
    if (!entry->directory || !path_is_directory(entry->directory))
        return fail_host(error,
                         "the folder that its command runs in, %s, is gone. Give it again "
                         "with --cmd, from the right folder",
                         entry->directory ? entry->directory : "?");
    ADD_WORDS(&program->argv, "/bin/sh", "-c", entry->source);
    if (!context->confined)
        return true;
    if (wardens_rely_on_modes() &&
        !other_users_check(entry->directory, R_OK | X_OK, "the folder that its command runs in",
                           "Give --cmd from another folder", error))
        return false;
    strings_add(&program->readable, programs_directory());
    const Tool *tools[TOOL_COUNT];
    const char *path = getenv("PATH");
    return find_tools(context, 0, INTERPRETERS, tools, program, error) &&
           put_on_path(context, tools, NULL, context->memory, path ? path : SYSTEM_SEARCH_PATH,
                       program, error);
}
