#include "builder/step_commands.h"

#include "builder/command_line.h"
#include "builder/syntax_checks.h"
#include "builder/wrappers.h"
#include "os/files.h"

/* Whatever came with the submission may be stale, or for another system. */
static void add_make_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    (void)recipe;
    ADD_WORDS(argv, tools[TOOL_MAKE]->path, "--always-make", "--silent");
}

/* As fast as a lone source file, whichever build type the project sets, and with its assertions. */
static void add_cmake_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    (void)recipe, (void)tools;
    ADD_WORDS(
        argv, "/bin/sh", "-c",
        "cmake -S . -B " PROJECT_PRODUCTS " -G 'Unix Makefiles' -Wno-dev --no-warn-unused-cli "
        "--log-level=ERROR -DFETCHCONTENT_FULLY_DISCONNECTED=ON"
        " -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_CXX_FLAGS_RELEASE=-O2"
        " -DCMAKE_C_FLAGS_DEBUG=-O2 -DCMAKE_CXX_FLAGS_DEBUG=-O2 && exec make --silent "
        "-C " PROJECT_PRODUCTS);
}

/* Cargo reads the settings in every folder above its own, and stops at the instructor's, which it
 * may not read. */
static void add_cargo_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    (void)recipe, (void)tools;
    ADD_WORDS(argv, "/bin/sh", "-c",
              "project=$PWD; [ -d .cargo ] || cd /; exec cargo build --release --quiet"
              " --manifest-path \"$project/Cargo.toml\" --target-dir \"$project/" PROJECT_PRODUCTS
              "\"");
}

static void add_c_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    bool is_cxx = recipe->cxx_sources.count > 0;
    ADD_WORDS(argv, tools[is_cxx ? TOOL_CXX : TOOL_CC]->path, "-O2", "-pipe", "-w", "-I.",
              "-Iinclude", "-fmax-errors=1", "-pthread", "-o", NATIVE_PRODUCT,
              is_cxx ? "-std=gnu++20" : "-std=gnu17");
    for (size_t i = 0; i < recipe->header_folders.count; i++)
        ADD_WORDS(argv, "-idirafter", recipe->header_folders.items[i]);
    if (recipe->has_second_main)
        strings_add(argv, "-Wl,--allow-multiple-definition");
    /* From gcc 14 on, what older ones only warned of in C is an error without this. */
    if (recipe->cxx_sources.count < recipe->sources.count)
        strings_add(argv, "-fpermissive");
}

static void add_java_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    strings_add(argv, tools[TOOL_JAVAC]->path);
    wrappers_add_flags(argv, TOOL_JAVAC, BUILD_MEMORY);
    /* Joining strings the old way spares every start the set-up of invokedynamic. */
    ADD_WORDS(argv, "-XDstringConcat=inline", "-proc:none", "-nowarn", "-Xmaxerrs", "1",
              "-Xprefer:source", "-cp", recipe->class_path, "-d",
              recipe->runner == RUN_SCRIPT ? "." : CLASSES_PRODUCT, "-sourcepath");
    const char *main = recipe->sources.items[0];
    strings_add_owned(argv, string_format("./%.*s:.:src:%s", (int)(path_name(main) - main), main,
                                          recipe->source_root ? recipe->source_root : "."));
}

static void add_rust_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    (void)recipe;
    ADD_WORDS(argv, tools[TOOL_RUSTC]->path, "--edition=2021", "-Copt-level=3", "-Awarnings",
              "--crate-name=engine", "-o", NATIVE_PRODUCT);
}

static void add_go_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    (void)recipe;
    ADD_WORDS(argv, tools[TOOL_GO]->path, "build", "-o", NATIVE_PRODUCT);
}

static void add_python_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    (void)recipe;
    ADD_WORDS(argv, tools[TOOL_PYTHON]->path, "-I", "-S", "-c", python_checker, BYTECODE_PRODUCT);
}

static void add_lisp_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    (void)recipe;
    add_runtime(argv, tools, TOOL_SBCL, 512 * MIB);
    ADD_WORDS(argv, "--noinform", "--no-sysinit", "--no-userinit", "--non-interactive", "--eval",
              lisp_checker, "--end-toplevel-options");
}

static void add_javascript_words(const Recipe *recipe, const Tool **tools, Strings *argv)
{
    (void)recipe;
    ADD_WORDS(argv, tools[TOOL_NODE]->path, "--check");
}

#define NO_COMPILE "the program does not compile"
#define BAD_SYNTAX "the program has a syntax error"

static const struct {
    void (*add_words)(const Recipe *recipe, const Tool **tools, Strings *argv);
    const char *failure;
    bool uses_path;
} steps[STEP_COUNT] = {
    [STEP_MAKE] = {add_make_words, "`make` stopped with an error", true},
    [STEP_CMAKE] = {add_cmake_words, "`cmake` stopped with an error", true},
    [STEP_CARGO] = {add_cargo_words, "`cargo build` stopped with an error", true},
    [STEP_REHEARSE] = {NULL, NO_COMPILE, true},
    [STEP_COMPILE_C] = {add_c_words, NO_COMPILE, false},
    [STEP_COMPILE_JAVA] = {add_java_words, NO_COMPILE, false},
    [STEP_COMPILE_RUST] = {add_rust_words, NO_COMPILE, true},
    [STEP_COMPILE_GO] = {add_go_words, NO_COMPILE, false},
    [STEP_CHECK_PYTHON] = {add_python_words, BAD_SYNTAX, false},
    [STEP_CHECK_LISP] = {add_lisp_words, BAD_SYNTAX, false},
    [STEP_CHECK_JAVASCRIPT] = {add_javascript_words, BAD_SYNTAX, false},
};

void step_add_words(const Recipe *recipe, const Tool **tools, size_t sources, Strings *argv)
{
    steps[recipe->step].add_words(recipe, tools, argv);
    bool is_c = recipe->step == STEP_COMPILE_C;
    for (size_t i = 0; i < sources; i++) {
        const char *source = recipe->sources.items[i];
        if (is_c)
            ADD_WORDS(argv, "-x", strings_contain(&recipe->cxx_sources, source) ? "c++" : "c");
        add_file(argv, source);
    }
    if (is_c)
        strings_add(argv, "-lm");
}

bool step_uses_path(Step step)
{
    return steps[step].uses_path;
}

const char *step_failure(Step step)
{
    return steps[step].failure;
}
