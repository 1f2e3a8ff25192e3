#include "tournament/exam.h"

#include <stdlib.h>

#include "base/json_write.h"
#include "rules/game.h"

void question_write(const Question *question, Text *out)
{
    json_open_object(out, NULL);
    json_int(out, "level", question->level);
    json_int(out, "player", question->seat);
    json_string(out, "line", question->line);
    json_strings(out, "right", &question->right);
    json_strings(out, "proofs", &question->proofs);
    if (question->proven_to > 0)
        json_int(out, "proven_to", question->proven_to);
    if (question->is_easy)
        json_bool(out, "easy", true);
    json_close_object(out);
}

static bool read_strings(const cJSON *array, Strings *strings)
{
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next) {
        if (!cJSON_IsString(item))
            return false;
        strings_add(strings, item->valuestring);
    }
    return strings->count > 0;
}

bool question_read(const cJSON *object, Question *question, Error *error)
{
    *question = (Question){.line = string_copy(json_get_string(object, "line"))};
    question->is_easy = json_get_bool(object, "easy");
    json_get_int(object, "proven_to", 1, MAX_PLIES, &question->proven_to);
    if (json_get_int(object, "level", 1, DEEPEST_LEVEL, &question->level) &&
        json_get_int(object, "player", 1, 2, &question->seat) && question->line &&
        read_strings(json_get(object, "right"), &question->right) &&
        read_strings(json_get(object, "proofs"), &question->proofs))
        return true;
    return fail_host(error,
                     "it has no valid \"level\", \"player\", \"line\", \"right\" and \"proofs\"");
}

void question_free(Question *question)
{
    free(question->line);
    strings_free(&question->right);
    strings_free(&question->proofs);
    *question = (Question){0};
}

void questions_free(Questions *questions)
{
    for (size_t i = 0; i < questions->count; i++)
        question_free(&questions->items[i]);
    free(questions->items);
    *questions = (Questions){0};
}

size_t exam_level_size(const Exam *exam, int level)
{
    size_t count = 0;
    for (size_t i = 0; i < exam->questions.count; i++)
        count += exam->questions.items[i].level == level;
    return count;
}

void exam_write(const Exam *exam, Text *out)
{
    json_int(out, "plies", exam->plies);
    json_int(out, "positions", exam->positions);
    json_open_array(out, "exam");
    for (size_t i = 0; i < exam->questions.count; i++) {
        json_key(out, NULL);
        text_add(out, "\n  ");
        question_write(&exam->questions.items[i], out);
    }
    json_close_array(out);
}

bool exam_read(const cJSON *object, Exam *exam, Error *error)
{
    *exam = (Exam){0};
    const cJSON *array = json_get(object, "exam");
    if (!json_get_int(object, "plies", 0, DEEPEST_LEVEL, &exam->plies) ||
        !json_get_int(object, "positions", 0, MOST_QUESTIONS_A_LEVEL, &exam->positions) || !array ||
        !cJSON_IsArray(array) || cJSON_GetArraySize(array) > exam->plies * exam->positions)
        return fail_host(error, "\"grading\" has no valid \"plies\", \"positions\" and \"exam\"");
    for (const cJSON *item = array->child; item; item = item->next) {
        LIST_ADD(&exam->questions, (Question){0});
        if (!question_read(item, &exam->questions.items[exam->questions.count - 1], error))
            return fail_within(error, "position %zu of the exam", exam->questions.count);
    }
    return true;
}
