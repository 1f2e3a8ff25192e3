#include "uploads/check_result.h"

#include <stdlib.h>

#include "base/json_write.h"

static const char *const outcome_names[] = {
    [STEP_PASSED] = "passed", [STEP_FAILED] = "failed", [STEP_SKIPPED] = "skipped"};

static const struct {
    const char *key;
    size_t offset;
} texts[] = {
    {"conditions", offsetof(CheckResult, conditions)},
    {"program", offsetof(CheckResult, program)},
    {"language", offsetof(CheckResult, language)},
    {"cause", offsetof(CheckResult, cause)},
    {"detail", offsetof(CheckResult, detail)},
    {"evidence", offsetof(CheckResult, evidence)},
    {"exchange", offsetof(CheckResult, exchange)},
    {"position", offsetof(CheckResult, position)},
};

static char **text_in(const CheckResult *result, size_t place)
{
    return (char **)((char *)result + texts[place].offset);
}

CheckResult check_result_copy(const CheckResult *result)
{
    Text json = {0};
    check_result_write(result, NULL, &json);
    cJSON *object = json_parse(json.data, json.length);
    CheckResult copy = check_result_read(object);
    cJSON_Delete(object);
    text_free(&json);
    return copy;
}

void check_result_free(CheckResult *result)
{
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(*text_in(result, i));
    for (size_t i = 0; i < result->steps.count; i++) {
        free(result->steps.items[i].title);
        free(result->steps.items[i].remark);
    }
    free(result->steps.items);
    strings_free(&result->figures);
    strings_free(&result->notes);
    *result = (CheckResult){0};
}

void check_result_write_steps(const CheckResult *result, const char *key, Text *out)
{
    json_open_array(out, key);
    for (size_t i = 0; i < result->steps.count; i++) {
        const CheckStep *step = &result->steps.items[i];
        json_open_object(out, NULL);
        json_string(out, "title", step->title);
        json_string(out, "outcome", outcome_names[step->outcome]);
        json_string(out, "remark", step->remark);
        json_close_object(out);
    }
    json_close_array(out);
}

void check_result_write(const CheckResult *result, const char *key, Text *out)
{
    json_open_object(out, key);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        json_string(out, texts[i].key, *text_in(result, i));
    check_result_write_steps(result, "steps", out);
    json_strings(out, "figures", &result->figures);
    json_strings(out, "notes", &result->notes);
    json_close_object(out);
}

static CheckStep read_step(const cJSON *object)
{
    CheckStep step = {string_copy(json_get_string(object, "title") ?: ""), STEP_SKIPPED,
                      string_copy(json_get_string(object, "remark"))};
    for (CheckOutcome each = 0; each < COUNT_OF(outcome_names); each++)
        if (string_equal(json_get_string(object, "outcome"), outcome_names[each]))
            step.outcome = each;
    return step;
}

CheckResult check_result_read(const cJSON *object)
{
    CheckResult result = {0};
    const cJSON *steps = json_get(object, "steps");
    if (!json_get_string(object, "conditions") || !cJSON_IsArray(steps))
        return result;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *text_in(&result, i) = string_copy(json_get_string(object, texts[i].key));
    for (const cJSON *step = steps->child; step; step = step->next)
        LIST_ADD(&result.steps, read_step(step));
    json_get_strings(object, "figures", &result.figures);
    json_get_strings(object, "notes", &result.notes);
    return result;
}
