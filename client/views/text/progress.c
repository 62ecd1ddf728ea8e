#include "views/text/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "system/io.h"

enum { FIRST_DRAW_MS = 400, REDRAW_MS = 100, BAR_WIDTH = 30 };

void progress_init(struct progress *progress, const char *label, enum progress_unit unit,
                   uint64_t total)
{
    *progress = (struct progress){
        .label = label,
        .unit = unit,
        .total = total,
        .next_draw_ms = io_now_ms() + FIRST_DRAW_MS,
        .enabled = isatty(STDERR_FILENO),
    };
}

static void draw(const struct progress *progress)
{
    int shift = progress->unit == PROGRESS_BYTES ? 20 : 0;
    const char *unit = shift ? " MiB" : "";
    uintmax_t done = progress->done >> shift, total = progress->total >> shift;
    if (progress->total == 0) {
        fprintf(stderr, "\r%s: %ju%s\033[K", progress->label, done, unit);
        return;
    }
    char bar[BAR_WIDTH + 1] = "";
    for (uint64_t i = 0; i < BAR_WIDTH; i++)
        bar[i] = (i + 1) * progress->total <= progress->done * BAR_WIDTH ? '#' : '.';
    fprintf(stderr, "\r%s [%s] %ju/%ju%s\033[K", progress->label, bar, done, total, unit);
}

void progress_add(struct progress *progress, uint64_t amount)
{
    progress->done += amount;
    if (!progress->enabled || io_now_ms() < progress->next_draw_ms)
        return;
    draw(progress);
    progress->visible = true;
    progress->next_draw_ms = io_now_ms() + REDRAW_MS;
}

void progress_clear(struct progress *progress)
{
    if (progress->visible) {
        fputs("\r\033[K", stderr);
        progress->next_draw_ms = 0;
    }
    progress->visible = false;
}
