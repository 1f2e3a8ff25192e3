/* A file in a class's download, read as source code, as a Java class, and as a course system's
 * metadata: no reader leaves its bounds, and the names that come out are in the file. */
#include "fuzz.h"
#include "intake/submitters.h"
#include "submission/classified_file.h"
#include "submission/source_scan.h"

/* It becomes a file's name, or an argument of `java`. */
static void check_java_name(const char *name)
{
    MUST(!name || (name[0] != '-' && name[0] != '@' && !strpbrk(name, "/ \t\r\n\"'")));
}

static void try_as_source(const uint8_t *data, size_t size)
{
    static const char *const languages[] = {"python", "lisp", "java", "javascript",
                                            "c",      "c++",  "shell"};
    char *text = argument_of(data, size);
    char *interpreter = source_interpreter(text);
    MUST(!interpreter || (strstr(text, "#!") && strstr(text, interpreter)));
    MUST(!interpreter || !strpbrk(interpreter, "\r\n"));
    free(interpreter);

    for (size_t i = 0; i < COUNT_OF(languages); i++)
        source_has_entry_point(text, languages[i]);
    MUST(!source_has_word(text, "main") || strstr(text, "main"));
    MUST(!source_loads(text, "lib/helper.py") || strstr(text, "helper"));

    JavaOutline outline = java_outline(text);
    MUST(outline.package);
    check_java_name(outline.public_class);
    check_java_name(outline.main_class);
    java_outline_free(&outline);
    free(text);
}

static void try_as_class(const uint8_t *data, size_t size)
{
    Text bytes = {0};
    text_add_bytes(&bytes, data, size);
    char *name = class_file_main_name(&bytes);
    MUST(!name || memmem(data, size, name, strlen(name)));
    free(name);
    text_free(&bytes);
}

static void try_as_metadata(const uint8_t *data, size_t size)
{
    SubmitterList list = {0};
    gradescope_parse((const char *)data, size, &list);
    for (size_t i = 0; i < list.count; i++)
        MUST(list.items[i].folder);
    submitter_list_free(&list);

    char *person = NULL;
    char *user = NULL;
    if (blackboard_receipt_parse((const char *)data, size, &person, &user))
        MUST(person && user && !strchr(person, '\n') && !strchr(user, '\n'));
    free(person);
    free(user);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_as_source(data, size);
    try_as_class(data, size);
    try_as_metadata(data, size);
    return 0;
}
