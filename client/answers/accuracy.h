#pragma once

#include <jansson.h>

#include "puzzle/report.h"

enum { ACCURACY_FAULT_KINDS = 32 };

/* How the answers of one size did. */
struct accuracy_size {
    uint64_t answers;
    uint64_t solved;  /* in any number of moves */
    uint64_t optimal; /* or best known */
    uint64_t unreadable;

    struct accuracy_fault {
        const char *name; /* a report's reason, or else its verdict */
        uint64_t count;
    } faults[ACCURACY_FAULT_KINDS];

    uint64_t placed;  /* the faults that are at a move */
    uint64_t *places; /* how many are at each move; late moves share a count */
};

/* Counts of any number of reports, in bounded memory. All zeros is empty. */
struct accuracy {
    struct accuracy_size sizes[MAX_DISKS + 1]; /* 0 is for texts with no size and no moves */
    uint64_t answers;
    uint64_t solved;
    uint64_t unreadable;
    uint64_t inferred; /* their size was taken from the text */
    uint64_t marked;   /* for review */
    uint64_t errors;   /* rows and files that were not judged; they are no answers */
};

void accuracy_deinit(struct accuracy *accuracy);

/* `sized` says that the size was given. */
void accuracy_add(struct accuracy *accuracy, const struct report *report, bool sized);

/* The summary: {answers, solved, ..., sizes: [{disks, ...}]}, as docs/scripting.md has it. */
json_t *accuracy_encode(const struct accuracy *accuracy);
