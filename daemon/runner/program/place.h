#pragma once

#include "program/program.h"

/* Finds lines of a submission in what compilers and runtimes say. */

/* A line of a student's file, by the name that was handed in. All zeros if it is not known. */
struct place {
    const char *file; /* borrowed from the program */
    int line;
};

/* Where a text names a line of one of the program's files. */
struct mention {
    const char *name; /* in the sandbox; NULL if the text names none */
    int line;
    const char *name_end; /* in the text */
    const char *rest;     /* of the text */
};

/* `name` is the file's in the sandbox, or NULL. Unknown for a file that is not the student's. */
struct place place_of(const struct program *program, const char *name, int line);

/* The first line that a text names, in a file of the student's or the teacher's. */
struct mention place_first_mention(const struct program *program, const char *text);

/* The same for the innermost frame of a stack trace. */
struct mention place_innermost_mention(const struct program *program, const char *trace);

/* The innermost frame that is in a file of the student's. */
struct place place_in_trace(const struct program *program, const char *trace);

/* Gives the report's diagnosis its file and line. */
void place_report(struct place place, struct report *report);
