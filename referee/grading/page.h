/* A page that is written as HTML and as plain text at once. Whatever is added stays text. */
#pragma once

#include "base/memory.h"
#include "rules/history.h"

/* It tells the pages that we wrote from any others. */
#define PAGE_SIGNATURE "<meta name=\"generator\" content=\"referee grade\">"

typedef struct {
    Text html, text;
} Page;

Page page_open(const char *title);
void page_close(Page *page);
void page_free(Page *page);

typedef enum { BLOCK_FIGURE, BLOCK_HEADING, BLOCK_SUBHEADING, BLOCK_PARAGRAPH, BLOCK_REMARK } Block;

void page_add(Page *page, Block block, const char *format, ...) PRINTF_LIKE(3);
/* What a program wrote, with its lines as they are. */
void page_add_quote(Page *page, const char *lines);
/* Row by row, with the headings first. It frees the cells. */
void page_add_table(Page *page, Strings *cells, size_t columns);
/* Boards that follow each other stand side by side. */
void page_add_board(Page *page, const char *caption, const History *history);

/* In a browser, what comes between these two shows when the summary is clicked. */
void page_open_fold(Page *page, const char *summary);
void page_close_fold(Page *page);
