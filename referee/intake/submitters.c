#include "intake/submitters.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/decoder.h"
#include "base/unicode.h"
#include "intake/written_time.h"

/* submission_123:  { :submitters: [ { :name: ..., :sid: ..., :email: ... } ], :created_at: ... } */
enum { AT_FOLDERS = 1, AT_SUBMISSION = 2, AT_SUBMITTER = 4, MAX_NESTING = 64 };
enum { MAX_FIELD_BYTES = 300 };

typedef struct {
    SubmitterList *list;
    int depth;
    bool is_mapping[MAX_NESTING + 1];
    char *keys[MAX_NESTING + 1]; /* of the value being read at each depth; NULL before a key */
} MetadataReader;

void set_clean(char **field, const char *value)
{
    Text clean = {0};
    if (value)
        text_add_clean_line(&clean, value, utf8_fit(value, strlen(value), MAX_FIELD_BYTES));
    string_replace(field, clean.data);
    text_free(&clean);
}

static bool key_is(const char *key, const char *name)
{
    return key && string_equal(key + (*key == ':'), name);
}

static Submitters *current_submission(MetadataReader *reader)
{
    const char *folder = reader->keys[AT_FOLDERS];
    SubmitterList *list = reader->list;
    if (list->count == 0 || !string_equal(list->items[list->count - 1].folder, folder))
        LIST_ADD(list, (Submitters){.folder = string_copy(folder)});
    return &list->items[list->count - 1];
}

static bool is_within(const MetadataReader *reader, const char *key, int depth)
{
    return reader->depth == depth && reader->keys[AT_FOLDERS] &&
           key_is(reader->keys[AT_SUBMISSION], key);
}

static void on_submitter_value(Student *student, const char *key, const char *value)
{
    if (key_is(key, "name"))
        set_clean(&student->display_name, value);
    else if (key_is(key, "sid"))
        set_clean(&student->student_id, value);
    else if (key_is(key, "email"))
        set_clean(&student->account, value);
}

static void on_value(MetadataReader *reader, const char *value)
{
    if (!*value || string_equal(value, "null"))
        return;
    if (is_within(reader, "created_at", AT_SUBMISSION))
        current_submission(reader)->time = time_from_iso(value);
    if (!is_within(reader, "submitters", AT_SUBMITTER))
        return;
    Students *students = &current_submission(reader)->students;
    if (students->count > 0)
        on_submitter_value(&students->items[students->count - 1], reader->keys[AT_SUBMITTER],
                           value);
}

static void on_scalar(MetadataReader *reader, const char *value)
{
    char **key = &reader->keys[reader->depth];
    bool is_key = reader->is_mapping[reader->depth] && !*key;
    if (!is_key)
        on_value(reader, value);
    string_replace(key, is_key ? value : NULL);
}

static bool on_event(MetadataReader *reader, const yaml_event_t *event)
{
    if (event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT) {
        if (reader->depth == MAX_NESTING)
            return false;
        reader->is_mapping[++reader->depth] = event->type == YAML_MAPPING_START_EVENT;
        if (is_within(reader, "submitters", AT_SUBMITTER)) {
            Students *students = &current_submission(reader)->students;
            LIST_ADD(students, (Student){0});
        }
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        string_replace(&reader->keys[reader->depth--], NULL);
        string_replace(&reader->keys[reader->depth], NULL);
    } else if (event->type == YAML_SCALAR_EVENT) {
        on_scalar(reader, (const char *)event->data.scalar.value);
    } else if (event->type == YAML_ALIAS_EVENT) {
        on_scalar(reader, "");
    }
    return true;
}

bool gradescope_parse(const char *bytes, size_t length, SubmitterList *list)
{
    Text decoded = {0};
    text_add_decoded(&decoded, bytes, length);
    MetadataReader reader = {.list = list};
    yaml_parser_t parser;
    bool is_well = yaml_parser_initialize(&parser);
    if (is_well)
        yaml_parser_set_input_string(&parser, (const unsigned char *)text_string(&decoded),
                                     decoded.length);
    for (bool ended = false; is_well && !ended;) {
        yaml_event_t event;
        is_well = yaml_parser_parse(&parser, &event) && on_event(&reader, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    for (int depth = 0; depth <= MAX_NESTING; depth++)
        free(reader.keys[depth]);
    text_free(&decoded);
    return is_well;
}

void submitter_list_free(SubmitterList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].folder);
        students_free(&list->items[i].students);
    }
    free(list->items);
    *list = (SubmitterList){0};
}

bool blackboard_receipt_parse(const char *bytes, size_t length, char **person, char **user)
{
    Text decoded = {0};
    text_add_decoded(&decoded, bytes, length);
    Text line = {0};
    text_add_clean_line(&line, text_string(&decoded), strcspn(text_string(&decoded), "\n"));
    /* The label is in the course's language. */
    const char *name = strstr(text_string(&line), ": ");
    const char *open = name ? strrchr(name, '(') : NULL;
    const char *close = open ? strchr(open, ')') : NULL;
    bool is_receipt = close && close > open + 1 && open > name + 3 && open[-1] == ' ';
    if (is_receipt) {
        *person = string_copy_part(name + 2, (size_t)(open - name - 3));
        *user = string_copy_part(open + 1, (size_t)(close - open - 1));
    }
    text_free(&line);
    text_free(&decoded);
    return is_receipt;
}
