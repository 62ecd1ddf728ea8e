/* Why the reader took a text as it did. Each of its tables of rules names its rows so. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A role is stated if a word, an arrow, a header, an option or a convention gives it. */
enum evidence { EVIDENCE_NONE /* the rule gives no role */, EVIDENCE_STATED, EVIDENCE_GUESSED };

/* Rules are static, so a pointer to one never dangles. */
struct reader_rule {
    const char *name;
    const char *description; /* for people; it continues "direction: " or "line 4: " */
    enum evidence evidence;
};

enum { EXPLANATION_RULES = 64 };

/* All zeros is an empty one. */
struct explanation {
    size_t count;
    struct applied_rule {
        const char *subject; /* "moves", "direction", "disk", "pegs" or "line" */
        uint64_t line;       /* where a rule for lines first applied, or 0 */
        const struct reader_rule *rule;
    } rules[EXPLANATION_RULES];
};

/* Adds a rule, unless it is NULL or is there already. */
void explanation_add(struct explanation *explanation, const char *subject, uint64_t line,
                     const struct reader_rule *rule);
