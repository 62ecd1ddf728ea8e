#pragma once

#include <stdbool.h>
#include <stdint.h>

enum progress_unit { PROGRESS_ITEMS, PROGRESS_BYTES };

/* A bar on stderr. It appears only on a terminal, and only once the work has proved slow. */
struct progress {
    const char *label;
    enum progress_unit unit;
    uint64_t done;
    uint64_t total; /* 0 if unknown */
    uint64_t next_draw_ms;
    bool enabled;
    bool visible;
};

void progress_init(struct progress *progress, const char *label, enum progress_unit unit,
                   uint64_t total);
void progress_add(struct progress *progress, uint64_t amount);

/* Call it before printing anything else. The next progress_add() may draw the bar again. */
void progress_clear(struct progress *progress);
