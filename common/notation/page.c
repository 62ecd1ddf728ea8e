#include "notation/page.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/lexer.h"

/* Short lines show their shape long before the window is full. */
enum { ENOUGH_LINES = 1500, SLICE = 1024 };

struct collector {
    struct page *page;
    size_t used;
    bool in_line;
    struct lexer lexer;
};

static size_t collect(void *context, struct span line, bool whole)
{
    struct collector *collector = context;
    struct page *page = collector->page;
    size_t count = (size_t)(line.end - line.at);
    if (!collector->in_line)
        page->lines[page->line_count++].at = page->glyphs + collector->used;
    memcpy(page->glyphs + collector->used, line.at, count * sizeof *line.at);
    collector->used += count;
    collector->in_line = !whole;
    page->lines[page->line_count - 1].end = page->glyphs + collector->used;
    return count;
}

void page_init(struct page *page, const char *utf8, size_t length, bool whole)
{
    *page = (struct page){
        .glyphs = memory_resize(NULL, length + 1, sizeof *page->glyphs),
        .lines = memory_resize(NULL, length / 2 + 1, sizeof *page->lines),
    };
    struct collector *collector = memory_new(1, sizeof *collector);
    collector->page = page;
    lexer_init(&collector->lexer, collect, collector);
    size_t at = 0;
    for (; at < length && page->line_count < ENOUGH_LINES; at += SLICE)
        lexer_feed(&collector->lexer, utf8 + at, length - at < SLICE ? length - at : SLICE);
    if (whole && at >= length)
        lexer_break(&collector->lexer);
    page->text = (struct span){page->glyphs, page->glyphs + collector->used};
    free(collector);
    page->all_line_count = page->line_count;
    page->all_lines = memory_new(page->line_count + 1, sizeof *page->lines);
    memcpy(page->all_lines, page->lines, page->line_count * sizeof *page->lines);
}

void page_restore(struct page *page)
{
    page->line_count = page->all_line_count;
    memcpy(page->lines, page->all_lines, page->line_count * sizeof *page->lines);
}

void page_deinit(struct page *page)
{
    free(page->glyphs);
    free(page->lines);
    free(page->all_lines);
}
