#include "notation/explanation.h"

#include <string.h>

void explanation_add(struct explanation *explanation, const char *subject, uint64_t line,
                     const struct reader_rule *rule)
{
    for (size_t i = 0; i < explanation->count; i++)
        if (explanation->rules[i].rule == rule &&
            strcmp(explanation->rules[i].subject, subject) == 0)
            return;
    if (rule && explanation->count < EXPLANATION_RULES)
        explanation->rules[explanation->count++] = (struct applied_rule){subject, line, rule};
}
