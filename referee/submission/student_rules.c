#include "submission/student_rules.h"

#include <ctype.h>

#include "base/memory.h"
#include "submission/source_scan.h"

/* One in single quotes ends with its line, so quotes nested in an f-string mislead us no further.
 */
static size_t string_literal_length(const char *text)
{
    const char triple[] = {text[0], text[0], text[0], '\0'};
    size_t quotes = string_starts_with(text, triple) ? 3 : 1;
    const char *end = text + quotes;
    while (strncmp(end, triple, quotes) != 0) {
        if (!*end || (*end == '\n' && quotes == 1))
            return (size_t)(end - text);
        end += end[0] == '\\' && end[1] ? 2 : 1;
    }
    return (size_t)(end - text) + quotes;
}

/* Of the comment or the string that begins here, or 0 for code. */
static size_t prose_length(const char *text)
{
    if (*text == '#')
        return strcspn(text, "\n");
    return *text == '"' || *text == '\'' ? string_literal_length(text) : 0;
}

/* Its spaces, capitals and ruling may vary: to miss it would hand out the instructor's answer. */
static bool is_cutting_line(const char *line)
{
    static const char words[] = "notforstudents";
    line += strspn(line, " \t");
    if (*line != '#')
        return false;
    for (const char *letter = words; *letter; letter++, line++) {
        line += strspn(line, "#-=*_ \t");
        if (tolower((unsigned char)*line) != *letter)
            return false;
    }
    return true;
}

char *student_rules_cut(const char *rules)
{
    size_t end = 0;
    while (rules[end] && !((end == 0 || rules[end - 1] == '\n') && is_cutting_line(rules + end))) {
        size_t prose = prose_length(rules + end);
        end += prose ? prose : 1;
    }
    while (end > 0 && isspace((unsigned char)rules[end - 1]))
        end--;
    return string_format("%.*s\n", (int)end, rules);
}

static bool would_steer_a_terminal(char character)
{
    return iscntrl((unsigned char)character) && character != '\n' && character != '\t';
}

bool student_rules_are_plain(const char *rules)
{
    for (const char *next = rules; *next; next++)
        if (would_steer_a_terminal(*next))
            return false;
    Text code = {0};
    while (*rules) {
        size_t prose = prose_length(rules);
        text_add_char(&code, (char)(prose ? ' ' : *rules));
        rules += prose ? prose : 1;
    }
    bool is_plain =
        !source_has_any_word(text_string(&code), "choose_move send main json random sys "
                                                 "time_for_move print pprint os __name__ __main__");
    text_free(&code);
    return is_plain;
}

void student_rules_quote(const char *rules, Text *out)
{
    text_add(out, "'''\\\n");
    for (; *rules; rules++) {
        if (would_steer_a_terminal(*rules))
            text_format(out, "\\x%02x", *rules);
        else if (*rules == '\\' || string_starts_with(rules, "'''"))
            text_format(out, "\\%c", *rules);
        else
            text_add_char(out, *rules);
    }
    text_add(out, "'''\n");
}
