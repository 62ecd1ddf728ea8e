#include "notation/scan/sample.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/scan/lexer.h"

/* Short lines show their shape long before the window is full. */
enum { ENOUGH_LINES = 1500, SLICE = 1024 };

struct collector {
    struct sample *sample;
    size_t used;
    bool in_line;
    struct lexer lexer;
};

static size_t collect(void *context, struct span line, bool whole)
{
    struct collector *collector = context;
    struct sample *sample = collector->sample;
    size_t count = (size_t)(line.end - line.at);
    if (!collector->in_line)
        sample->lines[sample->line_count++].at = sample->glyphs + collector->used;
    memcpy(sample->glyphs + collector->used, line.at, count * sizeof *line.at);
    collector->used += count;
    collector->in_line = !whole;
    sample->lines[sample->line_count - 1].end = sample->glyphs + collector->used;
    return count;
}

void sample_init(struct sample *sample, const char *utf8, size_t length, bool whole)
{
    *sample = (struct sample){
        .glyphs = memory_resize(NULL, length + 1, sizeof *sample->glyphs),
        .lines = memory_resize(NULL, length / 2 + 1, sizeof *sample->lines),
    };
    struct collector *collector = memory_new(1, sizeof *collector);
    collector->sample = sample;
    lexer_init(&collector->lexer, collect, collector);
    size_t at = 0;
    for (; at < length && sample->line_count < ENOUGH_LINES; at += SLICE)
        lexer_feed(&collector->lexer, utf8 + at, length - at < SLICE ? length - at : SLICE);
    sample->is_whole = whole && at >= length;
    if (sample->is_whole)
        lexer_break(&collector->lexer);
    sample->text = (struct span){sample->glyphs, sample->glyphs + collector->used};
    free(collector);
    sample->all_line_count = sample->line_count;
    sample->all_lines = memory_new(sample->line_count + 1, sizeof *sample->lines);
    memcpy(sample->all_lines, sample->lines, sample->line_count * sizeof *sample->lines);
}

void sample_restore(struct sample *sample)
{
    sample->line_count = sample->all_line_count;
    memcpy(sample->lines, sample->all_lines, sample->line_count * sizeof *sample->lines);
}

void sample_deinit(struct sample *sample)
{
    free(sample->glyphs);
    free(sample->lines);
    free(sample->all_lines);
}
