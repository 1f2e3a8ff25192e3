#include "builder/command_line.h"

#include <string.h>

#include "builder/wrappers.h"

void add_words(Strings *strings, const char *const *words)
{
    for (; *words; words++)
        strings_add(strings, *words);
}

void add_file(Strings *argv, const char *path)
{
    strings_add_owned(argv, string_format("%s%s", strchr("-@", path[0]) ? "./" : "", path));
}

void add_runtime(Strings *argv, const Tool **tools, ToolKind kind, int64_t memory)
{
    strings_add(argv, tools[kind]->path);
    wrappers_add_flags(argv, kind, memory);
    if (kind == TOOL_JAVA)
        strings_add(argv, "-Djava.io.tmpdir=$SCRATCH");
}
