#include "builder/invocation.h"

#include <stdlib.h>
#include <string.h>

#include "builder/syntax_checks.h"
#include "builder/wrappers.h"
#include "os/files.h"
#include "warden/system_paths.h"

#define ADD_WORDS(strings, ...) add_words(strings, (const char *const[]){__VA_ARGS__, NULL})

static void add_words(Strings *strings, const char *const *words)
{
    for (; *words; words++)
        strings_add(strings, *words);
}

/* A file's name must not be read as an option. */
static void add_file(Strings *argv, const char *path)
{
    strings_add_owned(argv, string_format("%s%s", strchr("-@", path[0]) ? "./" : "", path));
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
        tools[kind] = tool;
    }
    for (size_t i = 0; i < context->readable.count; i++)
        strings_add(&program->readable, context->readable.items[i]);
    const char *sbcl_home = getenv("SBCL_HOME");
    if (tools[TOOL_SBCL] && sbcl_home)
        strings_add_owned(&program->environment, string_format("SBCL_HOME=%s", sbcl_home));
    return true;
}

static bool put_on_path(const BuildContext *context, const Tool **tools, int64_t memory,
                        const char *rest, Program *program, Error *error)
{
    bool has_any = false;
    for (ToolKind kind = 0; kind < TOOL_COUNT; kind++)
        has_any |= tools[kind] != NULL;
    char *folder = has_any ? wrappers_make(context->store, tools, memory, error) : NULL;
    if (has_any && !folder)
        return false;
    strings_add_owned(&program->environment,
                      string_format("PATH=%s%s%s", folder ? folder : "", folder ? ":" : "", rest));
    if (folder)
        strings_add_owned(&program->readable, folder);
    return true;
}

static void start_in(const Recipe *recipe, const char *work, Program *program)
{
    *program =
        (Program){.language = recipe->language, .directory = path_join(work, recipe->folder)};
    program->directory[strlen(program->directory) - 1] = '\0';
    if (*recipe->folder)
        strings_add(&program->readable, work);
}

static void add_runtime(Strings *argv, const Tool **tools, ToolKind kind, int64_t memory)
{
    strings_add(argv, tools[kind]->path);
    wrappers_add_flags(argv, kind, memory);
    if (kind == TOOL_JAVA)
        strings_add(argv, "-Djava.io.tmpdir=$SCRATCH");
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
    if (recipe->broken.detail) {
        *program = (Program){.language = recipe->language, .broken = fault_copy(&recipe->broken)};
        return true;
    }
    start_in(recipe, work, program);
    const Tool *tools[TOOL_COUNT];
    if (!find_tools(context, recipe->needs, recipe->wants, tools, program, error))
        return false;
    add_engine_words(recipe, tools, context->memory, program);
    if (recipe->needs & INTERPRETERS & ~TOOL_BIT(TOOL_PYTHON))
        program->heap = wrappers_heap(context->memory);
    static const Tool nothing = {.path = "/bin/true"};
    if (recipe->is_rehearsed)
        tools[TOOL_CC] = tools[TOOL_CXX] = tools[TOOL_JAVAC] = &nothing;
    return recipe->runner != RUN_SCRIPT ||
           put_on_path(context, tools, context->memory, SYSTEM_SEARCH_PATH, program, error);
}

static void add_c_words(const Recipe *recipe, const Tool **tools, size_t sources, Strings *argv)
{
    bool is_cxx = recipe->cxx_sources.count > 0;
    ADD_WORDS(argv, tools[is_cxx ? TOOL_CXX : TOOL_CC]->path, "-O2", "-pipe", "-w", "-I.",
              "-Iinclude", "-fmax-errors=1", "-pthread", "-o", NATIVE_PRODUCT,
              is_cxx ? "-std=gnu++20" : "-std=gnu17");
    for (size_t i = 0; i < sources; i++) {
        const char *source = recipe->sources.items[i];
        ADD_WORDS(argv, "-x", strings_contain(&recipe->cxx_sources, source) ? "c++" : "c");
        add_file(argv, source);
    }
    strings_add(argv, "-lm");
}

static void add_java_words(const Recipe *recipe, const Tool **tools, size_t sources, Strings *argv)
{
    strings_add(argv, tools[TOOL_JAVAC]->path);
    wrappers_add_flags(argv, TOOL_JAVAC, BUILD_MEMORY);
    /* Joining strings the old way spares every start the set-up of invokedynamic. */
    ADD_WORDS(argv, "-XDstringConcat=inline", "-proc:none", "-nowarn", "-Xmaxerrs", "1",
              "-Xprefer:source", "-cp", recipe->class_path, "-d",
              recipe->runner == RUN_SCRIPT ? "." : CLASSES_PRODUCT);
    const char *main = recipe->sources.items[0];
    strings_add(argv, "-sourcepath");
    strings_add_owned(argv, string_format("./%.*s:.:src", (int)(path_name(main) - main), main));
    for (size_t i = 0; i < sources; i++)
        add_file(argv, recipe->sources.items[i]);
}

static void add_check_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    if (recipe->step == STEP_CHECK_PYTHON) {
        ADD_WORDS(argv, tools[TOOL_PYTHON]->path, "-I", "-S", "-c", python_checker,
                  BYTECODE_PRODUCT);
    } else if (recipe->step == STEP_CHECK_LISP) {
        add_runtime(argv, tools, TOOL_SBCL, 512 * MIB);
        ADD_WORDS(argv, "--noinform", "--no-sysinit", "--no-userinit", "--non-interactive",
                  "--eval", lisp_checker, "--end-toplevel-options");
    } else {
        ADD_WORDS(argv, tools[TOOL_NODE]->path, "--check");
    }
    add_file(argv, recipe->sources.items[0]);
}

bool invoke_step(const BuildContext *context, const Recipe *recipe, const char *work,
                 bool main_only, Program *program, Error *error)
{
    start_in(recipe, work, program);
    const Tool *tools[TOOL_COUNT];
    if (!find_tools(context, recipe->needs | recipe->step_needs, recipe->wants, tools, program,
                    error))
        return false;
    size_t sources = main_only ? 1 : recipe->sources.count;
    if (recipe->step == STEP_MAKE) {
        /* Whatever came with the submission may be stale, or for another system. */
        ADD_WORDS(&program->argv, tools[TOOL_MAKE]->path, "--always-make", "--silent");
        ADD_WORDS(&program->environment, "MAKEFLAGS=", "MAKELEVEL=");
    } else if (recipe->step == STEP_REHEARSE) {
        add_engine_words(recipe, tools, BUILD_MEMORY, program);
    }
    if (recipe->step == STEP_MAKE || recipe->step == STEP_REHEARSE)
        return put_on_path(context, tools, BUILD_MEMORY, SYSTEM_SEARCH_PATH, program, error);
    if (recipe->step == STEP_COMPILE_C)
        add_c_words(recipe, tools, sources, &program->argv);
    else if (recipe->step == STEP_COMPILE_JAVA)
        add_java_words(recipe, tools, sources, &program->argv);
    else
        add_check_words(recipe, tools, &program->argv);
    return true;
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
    strings_add(&program->readable, programs_directory());
    const Tool *tools[TOOL_COUNT];
    const char *path = getenv("PATH");
    return find_tools(context, 0, INTERPRETERS, tools, program, error) &&
           put_on_path(context, tools, context->memory, path ? path : SYSTEM_SEARCH_PATH, program,
                       error);
}
