#pragma once

#include "program/build.h"
#include "program/types.h"

/* The functions of a submission, as its recipe's `outline` command lists them. */

struct parameter {
    char *name;
    char *type;   /* "" if it has none */
    char *preset; /* the text of its default, or NULL */
};

struct function {
    char *name;
    char *word;  /* its name as `body` spells it */
    char *scope; /* its class, such as "Outer.Inner", or "" */
    char *file;
    char *returns;  /* its type, or "" */
    char *callee;   /* the expression that calls it, if the outline gives one; or "" */
    bool is_nested; /* in another function, so it cannot be called from outside */
    int line;
    int last_line;
    struct parameter *parameters;
    size_t parameter_count;
    char *body;                /* its lines, as code_mask() leaves them */
    const struct types *types; /* its outline's */
};

struct outline_file {
    const char *name;
    char *text; /* as the command has respelt it, if it has */
    char *code; /* see code_mask() */
};

struct outline {
    struct build build; /* in which the command ran: its program has the recipe and the files */
    struct outline_file *files;
    size_t file_count;
    struct function *functions; /* without constructors and main */
    size_t count;
    struct types types; /* empty unless the language has a template, which cannot ask for them */
    char failure[REPORT_TEXT_SIZE]; /* why functions may be missing, or empty */
};

/* A language that cannot be called has no functions. False with `refusal`. Deinit either way. */
bool outline_init(struct outline *outline, const struct program_request *request, bool confined,
                  struct refusal *refusal);
void outline_deinit(struct outline *outline);

/* Whether the body of `user` has a call of that name, beside its own heading. */
bool outline_calls(const struct function *user, const struct function *used);

/* What stands in the brackets of each call of a function from outside itself. A new list. */
struct string_list outline_find_calls(const struct outline *outline,
                                      const struct function *function);

/* A new list of the parts of `text` between those commas that no brackets or quotes enclose. */
struct string_list outline_split(const char *text);

/* The last part of its scope. */
const char *outline_class(const struct function *function);

/* Appends its name and those of its parameters, such as hanoi(n, a, b, c). */
void outline_write(const struct function *function, struct buffer *out);
