#pragma once

#include <jansson.h>

#include "base/string_list.h"

/* The types that a submission defines, so that a recipe's rules can see through their names. */
struct named_type {
    char *name;
    char *alias;                /* the text that it stands for, or NULL */
    char *same_as;              /* the struct or enum that it gives a name to, or NULL */
    struct string_list members; /* a struct's fields, or an enum's constants */
    bool is_enum;
};

struct types {
    struct named_type *types;
    size_t count;
    struct string_list globals; /* the names of the variables outside all functions and types */
};

void types_deinit(struct types *types);

/* Takes note of a tag of Universal Ctags, if it is of an alias, a member or a global. */
void types_add_tag(struct types *types, const json_t *tag);

/*
 * Replaces the aliases in a type's text, and adds the members of what it names, as in
 * "Move * = struct {from, to}" or "Peg = enum {LEFT, MIDDLE, RIGHT}".
 */
void types_expand(const struct types *types, char **text);

/* The length of such a text without the members. */
size_t types_plain_length(const char *text);
