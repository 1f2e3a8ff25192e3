#include "grading/yaml_file.h"

#include <utf8proc.h>

#include "base/decoder.h"
#include "base/unicode.h"

/* Word processors and web pages put in their own quotes and spaces, which YAML takes for letters.
 */
static uint32_t plain_character(uint32_t character)
{
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    if (category == UTF8PROC_CATEGORY_ZS)
        return ' ';
    return character >= U'“' && character <= U'„' ? '"' : character;
}

static Text plain_text(const char *bytes, size_t length)
{
    Text decoded = {0};
    Text plain = {0};
    text_add_decoded(&decoded, bytes, length);
    const char *end = text_string(&decoded) + decoded.length;
    for (const char *next = text_string(&decoded); next < end;)
        utf8_add(&plain, plain_character(utf8_next(&next, end)));
    text_free(&decoded);
    return plain;
}

/* libyaml counts characters, and not bytes. */
static const char *text_at(const Text *text, yaml_mark_t mark)
{
    const char *next = text_string(text);
    const char *end = next + text->length;
    for (size_t i = 0; i < mark.index && next < end; i++)
        utf8_next(&next, end);
    return next;
}

static bool fail_to_parse(const yaml_parser_t *parser, const Text *text, Error *error)
{
    if (parser->error == YAML_READER_ERROR)
        return fail_usage(error, "it is not a text file. Save it as plain text");
    const char *place = text_at(text, parser->problem_mark);
    size_t line = parser->problem_mark.line + 1;
    int word = (int)strcspn(place, " ,}\n");
    if (*place == '@')
        return fail_usage(error, "line %zu: YAML takes no bare @. Write \"%.*s\", with the quotes",
                          line, word < 60 ? word : 60, place);
    if (*place == '`')
        return fail_usage(error, "line %zu: YAML takes no backquote there. Take it out", line);
    if (*place == '\t')
        return fail_usage(error, "line %zu: YAML takes no tab there. Indent with spaces", line);
    bool began_earlier = parser->context && parser->context_mark.line < parser->problem_mark.line;
    char opener = *text_at(text, parser->context_mark);
    if (began_earlier && opener && strchr("{[\"'", opener))
        return fail_usage(error, "line %zu: this %c is not closed. Add the one that ends it",
                          parser->context_mark.line + 1, opener);
    return fail_usage(error,
                      "line %zu: %s. On it and the line before, check the indentation, the commas, "
                      "and that a space follows each colon",
                      line, parser->problem ?: "this is not YAML");
}

static bool check_nothing_follows(yaml_parser_t *parser, const Text *text, Error *error)
{
    yaml_document_t rest;
    if (!yaml_parser_load(parser, &rest))
        return fail_to_parse(parser, text, error);
    const yaml_node_t *root = yaml_document_get_root_node(&rest);
    bool is_empty = !root || (root->type == YAML_SCALAR_NODE && !*node_text(root)) ||
                    fail_at(root, error, "this would be ignored. Take out the --- above it");
    yaml_document_delete(&rest);
    return is_empty;
}

bool yaml_file_load(const char *bytes, size_t length, yaml_document_t *document, Error *error)
{
    Text text = plain_text(bytes, length);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text_string(&text), text.length);
    bool is_loaded = yaml_parser_load(&parser, document) || fail_to_parse(&parser, &text, error);
    bool is_fine =
        is_loaded &&
        (yaml_document_get_root_node(document) ||
         fail_usage(error,
                    "it is empty. `referee starter GAME rubric` prints one to start from")) &&
        check_nothing_follows(&parser, &text, error);
    if (is_loaded && !is_fine)
        yaml_document_delete(document);
    yaml_parser_delete(&parser);
    text_free(&text);
    return is_fine;
}

const char *node_text(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}
