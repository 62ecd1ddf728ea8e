#pragma once

#include "diagnosis/mistake.h"

/* One mistake put right, as edits of whole lines. */

enum { FIX_MAX_EDITS = 8 };

/* A source file as its author wrote it, before it is adapted to this machine. */
struct student_file {
    char *name; /* as it was handed in */
    char *text; /* see code_normalize() */
};

struct edit {
    const char *file; /* borrows the name of a student_file */
    int line;         /* from 1 */
    char *after;      /* "" for no lines; several are joined by line feeds, with none at the end */
};

struct fix {
    enum mistake mistake;
    char message[REPORT_TEXT_SIZE];   /* its sentence, which becomes the diagnosis */
    struct edit edits[FIX_MAX_EDITS]; /* in order of file and line, at most one for each line */
    size_t edit_count;
    const char *file; /* where the diagnosis points */
    int line;
};

void fix_deinit(struct fix *fix);

/* Copies `after`. False if the fix is full, or edits that line already. */
bool fix_add_edit(struct fix *fix, const char *file, int line, const char *after);

/* The file's text with the edits made. The caller frees it. */
char *fix_apply(const struct fix *fix, const struct student_file *file);

/* The line that an edit replaces. The caller frees it. */
char *fix_line_before(const struct edit *edit, const struct student_file *file);
