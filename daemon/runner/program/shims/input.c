/*
 * Part of console.o. A C or C++ program that reads past the end of its input raises no error, so
 * these functions tell the judge of it on stderr. C++'s cin reads through getc().
 *
 * A loop that reads until the end is not asking for more. It is known by its place in the program,
 * where an earlier read has succeeded.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "console.h"

enum { MOST_FRAMES = 16, MOST_PLACES = 64 };

struct place {
    uintptr_t digest; /* of the program's own calls that led here */
    void *library;    /* the outermost call in a library between the program and us, or NULL */
};

static struct place find_place(void)
{
    void *frames[MOST_FRAMES];
    struct place place = {0};
    int count = __backtrace(frames, MOST_FRAMES), first = 0;
    bool is_own[MOST_FRAMES];
    for (int i = 0; i < count; i++)
        is_own[i] = is_in_program(frames[i]);
    while (first < count && is_own[first])
        first++;
    for (int i = first; i < count && !is_own[i]; i++)
        place.library = frames[i];
    for (int i = 0; i < count; i++)
        place.digest = is_own[i] ? place.digest * 31 + (uintptr_t)frames[i] : place.digest;
    return place;
}

/* cin.get() and cin.ignore() mostly wait for Enter. */
static bool is_pause(struct place place)
{
    Dl_info info;
    return dladdr(place.library, &info) && info.dli_sname &&
           (strstr(info.dli_sname, "_ZNSi3getEv") || strstr(info.dli_sname, "_ZNSi6ignoreE"));
}

/* As inspect.c reads them. */
static void tell_once(bool *told, const char *line)
{
    if (!*told)
        *told = write(STDERR_FILENO, line, __builtin_strlen(line)) > 0;
}

static void note_read(FILE *stream, bool failed, bool is_question)
{
    static uintptr_t answered[MOST_PLACES];
    static size_t count;
    static bool told_end, told_question;
    if (stream != stdin || told_question)
        return;
    bool ended = failed && feof_unlocked(stream);
    if (ended)
        tell_once(&told_end, "\nhanoi-input-ended\n");
    if (!is_question || count == MOST_PLACES || failed != ended)
        return;
    struct place place = find_place();
    for (size_t i = 0; i < count; i++)
        if (answered[i] == place.digest)
            return;
    if (!ended)
        answered[count++] = place.digest;
    else if (!is_pause(place))
        tell_once(&told_question, "\nhanoi-input-wanted\n");
}

static int count_values(const char *format)
{
    int count = 0;
    for (const char *at = format; (at = strchr(at, '%')) && at[1]; at += 2)
        count += !strchr("%*n", at[1]);
    return count;
}

static int scan(FILE *stream, const char *format, va_list arguments)
{
    int wanted = count_values(format), got = vfscanf(stream, format, arguments);
    note_read(stream, got < wanted, wanted > 0);
    return got;
}

static int scan_stream(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int got = scan(stream, format, arguments);
    va_end(arguments);
    return got;
}

static int scan_input(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int got = scan(stdin, format, arguments);
    va_end(arguments);
    return got;
}

/* The name depends on the standard, and on whether the program includes stdio.h. */
int hanoi_scanf(const char *, ...) __asm__("scanf") SAME_AS(scan_input);
int hanoi_scanf99(const char *, ...) __asm__("__isoc99_scanf") SAME_AS(scan_input);
int hanoi_scanf23(const char *, ...) __asm__("__isoc23_scanf") SAME_AS(scan_input);
int hanoi_fscanf99(FILE *, const char *, ...) __asm__("__isoc99_fscanf") SAME_AS(scan_stream);
int hanoi_fscanf23(FILE *, const char *, ...) __asm__("__isoc23_fscanf") SAME_AS(scan_stream);

WEAK int getc(FILE *stream)
{
    int letter = fgetc(stream);
    note_read(stream, letter == EOF, letter == EOF || letter > ' ');
    return letter;
}

static int read_key(void)
{
    int letter = fgetc(stdin);
    note_read(stdin, letter == EOF, false);
    return letter;
}

int hanoi_getchar(void) __asm__("getchar") SAME_AS(read_key);

WEAK char *fgets(char *line, int size, FILE *stream)
{
    char *got = fgets_unlocked(line, size, stream);
    note_read(stream, !got, true);
    return got;
}
