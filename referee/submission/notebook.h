/* A Jupyter notebook as a Python module. */
#pragma once

#include "submission/bundle.h"

/* Beside each NAME.ipynb, adds NAME.py with its code cells, and any module that a cell writes with
 * %%writefile. A file that is there already stays. The list stays sorted. */
void add_notebook_modules(Files *files);

/* The name of the notebook that such a file was made from, for the caller to free; or NULL. */
char *notebook_behind(const File *file);
