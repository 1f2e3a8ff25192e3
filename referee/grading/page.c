#include "grading/page.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/embedded.h"
#include "base/unicode.h"

enum { TEXT_WIDTH = 80, PHONE_WIDTH = 40 };

static void add_escaped_char(Text *html, char character)
{
    if (character == '<' || character == '>' || character == '&' || character == '"')
        text_format(html, "&#%d;", character);
    else
        text_add_char(html, character);
}

static void add_element(Text *html, const char *tag, const char *words)
{
    text_format(html, "<%s>", tag);
    for (; *words; words++)
        add_escaped_char(html, *words);
    text_format(html, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

static void add_wrapped(Text *text, const char *words)
{
    for (size_t column = 0; *words; words += strspn(words, " ")) {
        size_t length = strcspn(words, " ");
        bool fits = column + 1 + length <= TEXT_WIDTH;
        if (column > 0)
            text_add_char(text, fits ? ' ' : '\n');
        column = column > 0 && fits ? column + 1 + length : length;
        text_add_bytes(text, words, length);
        words += length;
    }
    text_add_char(text, '\n');
}

static void add_indented(Text *text, const char *lines)
{
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        text_format(text, "    %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

Page page_open(const char *title)
{
    Page page = {0};
    char *clean = string_clean_line(title);
    text_add(&page.html,
             "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n" PAGE_SIGNATURE "\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    add_element(&page.html, "title", clean);
    text_format(&page.html, "<style>\n%s</style>\n<main>\n",
                embedded_find("referee/grading/page.css")->data);
    add_element(&page.html, "h1", clean);
    add_wrapped(&page.text, clean);
    free(clean);
    return page;
}

void page_close(Page *page)
{
    text_add(&page->html, "</main>\n</html>\n");
}

void page_free(Page *page)
{
    text_free(&page->html);
    text_free(&page->text);
}

void page_add(Page *page, Block block, const char *format, ...)
{
    static const struct {
        const char *tag, *before;
    } blocks[] = {
        [BLOCK_FIGURE] = {"p class=\"figure\"", "\n"}, [BLOCK_HEADING] = {"h2", "\n\n== "},
        [BLOCK_SUBHEADING] = {"h3", "\n-- "},          [BLOCK_PARAGRAPH] = {"p", "\n"},
        [BLOCK_REMARK] = {"p class=\"remark\"", "\n"},
    };
    va_list arguments;
    va_start(arguments, format);
    char *words = string_format_list(format, arguments);
    va_end(arguments);
    char *clean = string_clean_line(words);
    add_element(&page->html, blocks[block].tag, clean);
    text_add(&page->text, blocks[block].before);
    add_wrapped(&page->text, clean);
    free(clean);
    free(words);
}

void page_add_quote(Page *page, const char *lines)
{
    Text clean = {0};
    text_add_clean(&clean, lines, strlen(lines));
    add_element(&page->html, "pre class=\"quote\"", text_string(&clean));
    text_add_char(&page->text, '\n');
    add_indented(&page->text, text_string(&clean));
    text_free(&clean);
}

void page_add_table(Page *page, Strings *cells, size_t columns)
{
    text_add(&page->html, "<table>\n");
    text_add_char(&page->text, '\n');
    Text row = {0};
    for (size_t i = 0; i < cells->count; i++) {
        size_t column = i % columns;
        char *clean = string_clean_line(cells->items[i]);
        text_add(&page->html, column == 0 ? "<tr>" : "");
        add_element(&page->html, i < columns ? "th" : "td", clean);
        text_format(&row, "%s%s", column == 0 ? "" : " | ", clean);
        free(clean);
        if (column + 1 == columns) {
            add_indented(&page->text, row.data);
            text_truncate(&row, 0);
        }
    }
    text_add(&page->html, "</table>\n");
    text_free(&row);
    strings_free(cells);
}

static bool is_mark(char character)
{
    return character == player_mark(1) || character == player_mark(2);
}

/* Every game draws itself as text, with X and O for the players. Here those get their colours, and
 * a ring in place of the brackets that point one out. */
static void add_coloured(Text *html, const char *picture)
{
    for (const char *at = picture; *at; at++) {
        bool stands_alone =
            (at == picture || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[1]);
        if (at[0] == '[' && is_mark(at[1]) && at[2] == ']') {
            text_format(html, " <b class=\"%c ring\">%c</b> ", at[1], at[1]);
            at += 2;
        } else if (stands_alone && is_mark(*at)) {
            text_format(html, "<b class=\"%c\">%c</b>", *at, *at);
        } else {
            add_escaped_char(html, *at);
        }
    }
}

static size_t widest_line(const char *lines)
{
    size_t widest = 0;
    for (; *lines; lines += strspn(lines, "\n")) {
        size_t length = strcspn(lines, "\n");
        widest = MAX(widest, length);
        lines += length;
    }
    return widest;
}

void page_add_board(Page *page, const char *caption, const History *history)
{
    Text picture = {0};
    history->game->draw(history, &picture);
    text_add(&page->html, "<figure>");
    add_element(&page->html, "figcaption", caption);
    text_add(&page->html,
             widest_line(text_string(&picture)) > PHONE_WIDTH ? "<pre class=\"wide\">" : "<pre>");
    add_coloured(&page->html, text_string(&picture));
    text_add(&page->html, "</pre></figure>\n");
    text_format(&page->text, "\n%s:\n", caption);
    add_indented(&page->text, text_string(&picture));
    text_free(&picture);
}

void page_open_fold(Page *page, const char *summary)
{
    char *clean = string_clean_line(summary);
    text_add(&page->html, "<details>");
    add_element(&page->html, "summary", clean);
    text_add_char(&page->text, '\n');
    add_wrapped(&page->text, clean);
    free(clean);
}

void page_close_fold(Page *page)
{
    text_add(&page->html, "</details>\n");
}
