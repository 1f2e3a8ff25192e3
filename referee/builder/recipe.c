#include "builder/recipe.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

enum { MAX_EVIDENCE_BYTES = 1500 };

static const char *const cause_names[CAUSE_COUNT] = {
    "refused",        "no_program",           "ambiguous",
    "foreign_binary", "unsupported_language", "build_failed",
    "build_timeout",  "build_over_limit",     "missing_dependency",
    "denied_read",
};

void recipe_free(Recipe *recipe)
{
    free(recipe->folder);
    free(recipe->main);
    free(recipe->class_path);
    free(recipe->shell);
    free(recipe->file);
    free(recipe->commands);
    free(recipe->source_root);
    fault_free(&recipe->broken);
    strings_free(&recipe->sources);
    strings_free(&recipe->cxx_sources);
    strings_free(&recipe->header_folders);
    *recipe = (Recipe){0};
}

Fault build_fault(BuildCause cause, const char *detail, const char *evidence)
{
    Text clean = {0};
    if (evidence)
        text_add_clean(&clean, evidence, utf8_fit(evidence, strlen(evidence), MAX_EVIDENCE_BYTES));
    while (clean.length > 0 && strchr(" \n", clean.data[clean.length - 1]))
        text_truncate(&clean, clean.length - 1);
    return (Fault){
        .reason = REASON_NO_START,
        .cause = cause_names[cause],
        .detail = string_copy(detail),
        .evidence = text_take(&clean),
    };
}

const char *build_cause_constant(const char *name)
{
    for (size_t i = 0; i < CAUSE_COUNT; i++)
        if (string_equal(name, cause_names[i]))
            return cause_names[i];
    return NULL;
}

Nanos recipe_time_limit(const Recipe *recipe, Nanos usual)
{
    /* Go compiles its standard library too, and the others are slow by nature. */
    static const ToolSet slow = TOOL_BIT(TOOL_GO) | TOOL_BIT(TOOL_RUSTC) | TOOL_BIT(TOOL_CMAKE);
    return usual * (recipe->step_needs & slow ? 4 : 1);
}
