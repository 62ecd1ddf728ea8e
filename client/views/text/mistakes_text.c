#include "views/text/mistakes_text.h"

#include <limits.h>
#include <string.h>

#include "base/text.h"
#include "wire/codec.h"

enum { MISTAKES_SHOWN = 5 };

static int compare_counts(const json_t *one, const json_t *other)
{
    json_int_t more = value_integer(other, "count") - value_integer(one, "count");
    return more ? (more > 0) - (more < 0)
                : strcmp(value_text(one, "code"), value_text(other, "code"));
}

json_t *mistakes_text_count(const json_t *rows)
{
    json_auto_t *counts = json_object();
    json_t *row, *count, *mistakes = json_array();
    size_t i;
    json_array_foreach (rows, i, row) {
        enum verdict verdict = codec_decode_verdict(row);
        const char *code = value_string(json_object_get(row, "diagnosis"), "code");
        bool is_program = value_has(row, "verdict") && !value_has(row, "puzzles");
        if (is_program && !verdict_passes(verdict) && verdict != VERDICT_JUDGE_ERROR)
            value_count(counts, code ? code : verdict_name(verdict));
    }
    const char *code;
    json_object_foreach (counts, code, count)
        json_array_append_new(mistakes, json_pack("{ss sO}", "code", code, "count", count));
    value_sort(mistakes, compare_counts);
    return mistakes;
}

bool mistakes_text_has_fix(const json_t *row)
{
    return value_has(row, "fix") || value_flag(row, "has_fix");
}

static void print_fixable(const json_t *rows, const char *key)
{
    char name[PATH_MAX];
    size_t i, count = 0;
    const json_t *row;
    json_array_foreach (rows, i, row)
        if (mistakes_text_has_fix(row))
            printf("%s%s", count++ ? ", " : MISTAKES_TEXT_FIXABLE ": ",
                   text_format(name, sizeof name, "%s", value_text(row, key)));
    if (count > 0)
        puts(".");
}

void mistakes_text_print(const json_t *rows, const char *key)
{
    json_auto_t *mistakes = mistakes_text_count(rows);
    for (size_t i = 0; i < MISTAKES_SHOWN && i < json_array_size(mistakes); i++)
        printf("%s%s (%lld)",
               i ? ", " : "Most common mistakes: ", value_text(json_array_get(mistakes, i), "code"),
               value_integer(json_array_get(mistakes, i), "count"));
    if (json_array_size(mistakes) > 0)
        puts(".");
    print_fixable(rows, key);
}
