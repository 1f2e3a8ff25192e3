#include "submission/language.h"

#include "base/memory.h"

const Language all_languages[] = {
    {"c++", "cpp cc cxx c++", "", "g++ c++ clang++ cmake", ENTRY_POINT_MAIN_FUNCTION,
     STEP_COMPILE_C, RUN_NATIVE, .to_build = TOOL_BIT(TOOL_CXX), .sample = "sample.cpp",
     .tool = TOOL_CXX},
    {"c", "c", "", "gcc cc clang cmake", ENTRY_POINT_MAIN_FUNCTION, STEP_COMPILE_C, RUN_NATIVE,
     .to_build = TOOL_BIT(TOOL_CC), .sample = "sample.c", .tool = TOOL_CC},
    {"java", "java", "java", "javac", ENTRY_POINT_MAIN_METHOD, STEP_COMPILE_JAVA, RUN_CLASS,
     .to_run = TOOL_BIT(TOOL_JAVA), .to_build = TOOL_BIT(TOOL_JAVAC), .sample = "Sample.java",
     .tool = TOOL_JAVA},
    {"lisp", "lisp lsp cl", "sbcl", "", ENTRY_POINT_FORM, STEP_CHECK_LISP, RUN_LISP,
     .to_run = TOOL_BIT(TOOL_SBCL), .sample = "sample.lisp", .tool = TOOL_SBCL},
    {"python", "py pyw", "python3 python", "", ENTRY_POINT_STATEMENT, STEP_CHECK_PYTHON, RUN_PYTHON,
     .to_run = TOOL_BIT(TOOL_PYTHON), .sample = "sample.py", .tool = TOOL_PYTHON},
    {"javascript", "js mjs cjs", "node nodejs", "", ENTRY_POINT_STATEMENT, STEP_CHECK_JAVASCRIPT,
     RUN_NODE, .to_run = TOOL_BIT(TOOL_NODE), .sample = "sample.js", .tool = TOOL_NODE},
    {"rust", "rs", "", "rustc cargo", ENTRY_POINT_MAIN_FUNCTION, STEP_COMPILE_RUST, RUN_NATIVE,
     .to_build = TOOL_BIT(TOOL_RUSTC) | TOOL_BIT(TOOL_CC), .sample = "sample.rs",
     .tool = TOOL_RUSTC, .is_tried_last = true},
    {"go", "go", "", "go", ENTRY_POINT_MAIN_FUNCTION, STEP_COMPILE_GO, RUN_NATIVE,
     .to_build = TOOL_BIT(TOOL_GO), .sample = "sample.go", .tool = TOOL_GO, .is_tried_last = true},
    {"shell", "sh bash", "", "", .runner = RUN_SCRIPT},
    {"executable", "", "", "", .runner = RUN_NATIVE},
    /* A script may call these too, though we do not. */
    {"unknown", "", "",
     "mcs csc ghc kotlinc scalac ocamlc ocamlopt ocamlfind fpc gfortran gnatmake gdc ldc2 swiftc "
     "tsc",
     .runner = RUN_NATIVE},
    {0},
};

const Language *language_named(const char *name)
{
    const Language *language = all_languages;
    while (language[1].name && !string_equal(language->name, name))
        language++;
    return language;
}
