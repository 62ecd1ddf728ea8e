/*
 * What the probes for machine code and for Java share: the counting that docs/recipes.md asks of
 * every probe. Each includes this once. A probe lives in the student's process, where a trap has
 * nowhere to keep its state but in globals.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { REPORT_FD = 3, MOST_FUNCTIONS = 4096, MOST_FRAMES = 512, MOST_PLAIN_CALLS = 200 };

struct function {
    void *id;
    size_t size;         /* of its machine code */
    unsigned char first; /* byte of that */
    bool recursive;
    unsigned plain_calls; /* before it was seen to be recursive */
};

static struct function functions[MOST_FUNCTIONS];
static size_t function_count;
static unsigned long cut_after, stop_after;
static unsigned long recursions, calls, longest, cuts;

static void report(void) { dprintf(REPORT_FD, "%lu %lu %lu\n", recursions, longest, cuts); }

static bool read_settings(void)
{
    const char *settings = getenv("HANOI_PROBE");
    return settings && sscanf(settings, "%lu %lu", &cut_after, &stop_after) == 2;
}

/* Whether `matches` holds for a line of the list of what is the teacher's. */
static bool is_teachers(const char *name, bool (*matches)(const char *name, const char *line))
{
    const char *list = getenv("HANOI_PROBE_SKIP");
    char *lines = strdup(list ? list : ""), *rest = lines, *line;
    while ((line = strsep(&rest, "\n")) && !(line[0] && matches(name, line)))
        continue;
    free(lines);
    return line != NULL;
}

/* A trap costs as much as a thousand calls, so a busy function that never recurses is let go. */
static bool is_watched(const struct function *function)
{
    return function->recursive || function->plain_calls < MOST_PLAIN_CALLS;
}

/* Counts a call. `callers` are the student's functions that are under way. True to cut it. */
static bool count_call(struct function *called, struct function *const *callers, size_t count)
{
    bool inside = false, again = false;
    for (size_t i = 0; i < count; i++) {
        inside |= callers[i]->recursive;
        again |= callers[i] == called;
    }
    called->recursive |= again;
    called->plain_calls += !called->recursive;
    if (called->recursive && !inside)
        calls = 0;
    if (!called->recursive || !(inside || again))
        return false;
    recursions += ++calls == 1;
    longest = calls > longest ? calls : longest;
    report();
    if (calls > stop_after) {
        fflush(stdout);
        _exit(0);
    }
    return calls > cut_after;
}

/* Counts an argument that may be a number of disks. The caller makes it 1. */
static bool count_cut(unsigned long long value)
{
    if (value < 2 || value > 64)
        return false;
    cuts++;
    report();
    return true;
}
