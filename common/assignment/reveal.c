/*
 * All that a student is told of a result passes through here. The lists name what is kept, so a
 * new field is withheld until it is added to one of them.
 */
#include "assignment/reveal.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "puzzle/advice.h"
#include "wire/codec.h"
#include "wire/value.h"

const char *const reveal_names[] = {
    [REVEAL_VERDICT] = "verdict", [REVEAL_HINT] = "hint", [REVEAL_LINE] = "line",
    [REVEAL_FIX] = "fix",         [REVEAL_COUNT] = NULL,
};

/* The fields that each level adds, separated by spaces. */
typedef const char *const kept_fields[REVEAL_COUNT];

static kept_fields result_fields = {
    [REVEAL_VERDICT] = "id path created state assignment user site_id by attempt attempts imported "
                       "withdrawn received received_text late penalty site_lateness extension "
                       "extension_text submission pending unjudged override comment history "
                       "actions score possible earned verdict message passed total language "
                       "sandbox_failed review groups tests finished puzzles",
    [REVEAL_HINT] = ("reason diagnosis notes compiler_output fixed_size accepted_by called "
                     "recursive searching"),
    [REVEAL_LINE] = "source",
    [REVEAL_FIX] = "fix has_fix",
};

static kept_fields group_fields = {
    [REVEAL_VERDICT] = "name hidden verdict passed total score possible review",
    [REVEAL_HINT] = "called",
    [REVEAL_FIX] = "fix",
};

static kept_fields test_fields = {
    [REVEAL_VERDICT] = "group disks puzzle verdict message moves optimum proven skipped cpu_ms "
                       "memory_kib review exercise step",
    [REVEAL_HINT] = "position remaining first_wasted reason rule at notation ignored "
                    "disks_inferred diagnosis notes input stderr excerpt output expected found",
};

static kept_fields diagnosis_fields = {
    [REVEAL_HINT] = "code message",
    [REVEAL_LINE] = "file cell line",
};

/* A long message may have been cut short within its advice. */
static bool starts_with_advice(const char *text)
{
    enum { FEWEST_BYTES = 8 };
    static const char *const advice[] = {ADVICE_ALL};
    for (size_t i = 0; i < LENGTH_OF(advice); i++) {
        size_t shared = 0;
        while (advice[i][shared] && advice[i][shared] == text[shared])
            shared++;
        if (!advice[i][shared] || (shared >= FEWEST_BYTES && strcmp(text + shared, "\u2026") == 0))
            return true;
    }
    return false;
}

static void drop_advice(struct buffer *sentence)
{
    const char *text = buffer_string(sentence);
    size_t kept = 0;
    while (text[kept] && !starts_with_advice(text + kept))
        kept++;
    bool lost_stop = kept > 0 && text[kept] && text_ends_with(text, ".");
    sentence->length = kept;
    buffer_append_string(sentence, lost_stop ? "." : "");
}

/* The end of those words and of a number after them, or NULL if the text does not start so. */
static const char *skip_numbered(const char *text, const char *words)
{
    return text && text_skip_prefix(&text, words) && isdigit((unsigned char)*text)
               ? text + strspn(text, "0123456789")
               : NULL;
}

/* "NameError on line 7: ..." and "NameError in cell 3, line 2: ..." become "NameError: ...". */
static void drop_line(struct buffer *sentence)
{
    for (char *start = buffer_string(sentence); *start; start++) {
        const char *end = skip_numbered(start, " on line ");
        if (end || (end = skip_numbered(skip_numbered(start, " in cell "), ", line "))) {
            memmove(start, end, strlen(end) + 1);
            sentence->length -= (size_t)(end - start);
            return;
        }
    }
}

/* NULL if nothing is left of it. */
static json_t *filter_sentence(const json_t *text, bool drops_line)
{
    SCOPED(buffer) sentence = {0};
    buffer_append(&sentence, json_string_value(text), json_string_length(text));
    drop_advice(&sentence);
    if (drops_line)
        drop_line(&sentence);
    return sentence.length ? json_string(buffer_string(&sentence)) : NULL;
}

/* Why work could not be judged at all is told at every level. */
static json_t *filter_message(const json_t *object, enum reveal level)
{
    enum verdict verdict = codec_decode_verdict(object);
    bool is_diagnosis = !value_has(object, "verdict");
    if (!value_has(object, "message"))
        return NULL;
    if (level == REVEAL_VERDICT && verdict != VERDICT_JUDGE_ERROR && verdict != VERDICT_UNSUPPORTED)
        return json_string("This assignment shows only the verdict.");
    /* In any other message, a line is one of the program's output. */
    bool is_of_source =
        is_diagnosis || verdict == VERDICT_CRASHED || verdict == VERDICT_COMPILE_ERROR;
    return filter_sentence(json_object_get(object, "message"), is_of_source && level < REVEAL_LINE);
}

static json_t *filter_notes(const json_t *notes)
{
    json_t *kept = json_array(), *note;
    size_t i;
    json_array_foreach (notes, i, note)
        json_array_append_new(kept, filter_sentence(note, false));
    return kept;
}

static json_t *filter_review(const json_t *review, enum reveal level)
{
    json_t *kept = json_array(), *entry;
    size_t i;
    json_array_foreach (review, i, entry) {
        if (value_is(entry, "code", review_code_name(REVIEW_OTHER_OPTION)) ||
            (level == REVEAL_VERDICT &&
             !value_is(entry, "code", review_code_name(REVIEW_NOT_JUDGED))))
            continue;
        json_t *message = filter_sentence(json_object_get(entry, "message"), false);
        if (message)
            json_array_append_new(
                kept, json_pack("{ss so}", "code", value_text(entry, "code"), "message", message));
    }
    return kept;
}

static bool is_kept(kept_fields fields, const char *key, enum reveal level)
{
    for (enum reveal each = 0; each <= level; each++)
        if (fields[each] && text_is_listed(key, fields[each], " "))
            return true;
    return false;
}

static json_t *filter_object(const json_t *object, kept_fields fields, enum reveal level);

static json_t *filter_each(const json_t *objects, kept_fields fields, enum reveal level)
{
    json_t *kept = json_array(), *object;
    size_t i;
    json_array_foreach (objects, i, object)
        json_array_append_new(kept, filter_object(object, fields, level));
    return kept;
}

/* What is left of a field that is kept, or NULL. */
static json_t *filter_field(const json_t *object, const char *key, enum reveal level)
{
    json_t *value = json_object_get(object, key);
    if (json_is_null(value))
        return NULL;
    if (strcmp(key, "groups") == 0)
        return filter_each(value, group_fields, level);
    if (strcmp(key, "tests") == 0)
        return filter_each(value, test_fields, level);
    if (strcmp(key, "diagnosis") == 0)
        return filter_object(value, diagnosis_fields, level);
    if (strcmp(key, "message") == 0)
        return filter_message(object, level);
    if (strcmp(key, "notes") == 0)
        return filter_notes(value);
    return strcmp(key, "review") == 0 ? filter_review(value, level) : json_incref(value);
}

static json_t *filter_object(const json_t *object, kept_fields fields, enum reveal level)
{
    json_t *filtered = json_object(), *value;
    const char *key;
    json_object_foreach ((json_t *)object, key, value) {
        json_t *kept = is_kept(fields, key, level) ? filter_field(object, key, level) : NULL;
        json_object_set_new(filtered, key,
                            kept                   ? kept
                            : json_is_array(value) ? json_array()
                                                   : json_null());
    }
    return filtered;
}

json_t *reveal_filter(const json_t *described, enum reveal level)
{
    json_t *filtered = filter_object(described, result_fields, level);
    json_object_set_new(filtered, "reveal", json_string(reveal_names[level]));
    return filtered;
}
