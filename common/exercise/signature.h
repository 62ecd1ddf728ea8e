#pragma once

#include "base/buffer.h"
#include "puzzle/labels.h"
#include "puzzle/puzzle.h"

enum { MAX_ARGUMENTS = 16, SIGNATURE_TEXT_SIZE = 128 };

/* What a function is given in one place. */
enum argument_role {
    ARGUMENT_DISKS,
    ARGUMENT_SOURCE,
    ARGUMENT_TARGET,
    ARGUMENT_SPARE,
    ARGUMENT_STEP,
    ARGUMENT_LIST,    /* an empty one, to collect moves in */
    ARGUMENT_NUMBER,  /* this and the next two have a text */
    ARGUMENT_TEXT,    /* without its quotes */
    ARGUMENT_LITERAL, /* such as true or null */
    ARGUMENT_DEFAULT, /* nothing; only at the end */
};

/* How pegs are passed. */
enum peg_form {
    FORM_TEXT,
    FORM_FROM_ONE,  /* numbers, unless the labels are numbers themselves */
    FORM_FROM_ZERO, /* the same */
    FORM_CHARACTER, /* a number that is the code of the label's first character */
    FORM_STACK,
    FORM_TOP_FIRST, /* a stack whose top is its first item */
    FORM_TOWER,
};

struct argument {
    enum argument_role role;
    char text[SIGNATURE_TEXT_SIZE];
};

/* A call with places for the size and the pegs, such as hanoi({disks}, {source}, {target}). */
struct signature {
    char scope[SIGNATURE_TEXT_SIZE]; /* the class, or "" for any */
    char name[SIGNATURE_TEXT_SIZE];
    bool on_source; /* it is a method of the source peg */
    enum peg_form form;
    size_t count;
    struct argument arguments[MAX_ARGUMENTS];
};

/* Fails with ERROR_USAGE. */
bool signature_parse(struct signature *signature, const char *text, struct error *error);

/* Reads one number, quoted text, [] or word such as null. False if it is none of them. */
bool signature_parse_literal(struct argument *argument, const char *text);

static inline bool signature_is_peg(enum argument_role role)
{
    return role == ARGUMENT_SOURCE || role == ARGUMENT_TARGET || role == ARGUMENT_SPARE;
}

size_t signature_count(const struct signature *signature, enum argument_role role);

/* The peg that a puzzle's tower starts on, or the first. */
int signature_source(const struct puzzle *puzzle);

/* The peg of an argument that is one. Spares come in the order of the pegs. */
int signature_peg(const struct signature *signature, size_t index, const struct puzzle *puzzle);

/* A peg in one of the forms that are numbers. */
uint64_t signature_peg_number(enum peg_form form, const struct labels *labels, int peg);

static inline bool signature_has_lists(enum peg_form form)
{
    return form == FORM_STACK || form == FORM_TOP_FIRST;
}

/* Whether the pegs hold their disks, as lists or as objects. */
static inline bool signature_has_disks(enum peg_form form)
{
    return signature_has_lists(form) || form == FORM_TOWER;
}

/* Appends the disks that start on a peg. */
void signature_write_disks(enum peg_form form, const struct puzzle *puzzle, int peg,
                           const char *separator, struct buffer *out);

/* Appends what signature_parse() reads. */
void signature_format(const struct signature *signature, struct buffer *out);

/*
 * Appends hanoi(3, "A", "C", "B"), or without a puzzle hanoi(disks, source, target, spare).
 * `labels` is the checked text of that option, or NULL.
 */
void signature_write(const struct signature *signature, const struct puzzle *puzzle,
                     const char *labels, struct buffer *out);
