/* Small programs that check an interpreted submission's syntax, without running any of it. Each
 * prints the first error and exits 1. */
#pragma once

/* Takes a name for the bytecode, then the main source. It compiles the modules beside that. */
extern const char python_checker[];
/* Takes the main source. */
extern const char lisp_checker[];
