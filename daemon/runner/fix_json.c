#include "fix_json.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cells.h"
#include "fix_search.h"
#include "quote.h"
#include "wire/codec.h"
#include "wire/value.h"

/* A result must fit in a message, and nobody could read the difference in a longer line. */
enum { MOST_FIX_BYTES = 16 << 10 };

enum { MOST_CLUE_BYTES = 4000 };

/* It is stored until the search runs, perhaps by a later release, so its keys cannot change. */
static json_t *encode_failure(const struct failure *failure)
{
    const struct clues *clues = &failure->clues;
    size_t errors = strlen(clues->errors),
           kept = errors < MOST_CLUE_BYTES ? errors : MOST_CLUE_BYTES;
    return json_pack(
        "{ss ss ss ss si si so so si sI sb si sb sb}", "verdict", verdict_name(clues->verdict),
        "reason", clues->reason, "diagnosis", clues->diagnosis, "file", clues->file, "line",
        clues->line, "symptom", (int)clues->symptom, "errors",
        value_clean_text(clues->errors + errors - kept, kept), "compiler_output",
        value_clean_text(clues->compiler_output, strnlen(clues->compiler_output, MOST_CLUE_BYTES)),
        "disks", failure->disks, "cpu_ms", (json_int_t)failure->cpu_ms, "passed_limit",
        failure->exceeded_limit, "fixed_size", failure->fixed_size, "took_input",
        failure->took_input, "only_wrong_peg", failure->only_wrong_peg);
}

static struct failure decode_failure(const json_t *encoded)
{
    return (struct failure){
        .clues = {.verdict = codec_decode_verdict(encoded),
                  .reason = value_text(encoded, "reason"),
                  .diagnosis = value_text(encoded, "diagnosis"),
                  .file = value_text(encoded, "file"),
                  .line = (int)value_integer(encoded, "line"),
                  .symptom = (enum program_symptom)value_integer(encoded, "symptom"),
                  .errors = value_text(encoded, "errors"),
                  .compiler_output = value_text(encoded, "compiler_output")},
        .disks = (int)value_integer(encoded, "disks"),
        .cpu_ms = (uint64_t)value_integer(encoded, "cpu_ms"),
        .exceeded_limit = value_flag(encoded, "passed_limit"),
        .fixed_size = (int)value_integer(encoded, "fixed_size"),
        .took_input = value_flag(encoded, "took_input"),
        .only_wrong_peg = value_flag(encoded, "only_wrong_peg"),
    };
}

/* The search starts from the first such group, and from a visible one if there is any. */
void fix_json_add_failure(json_t *result, const struct job *job)
{
    json_auto_t *wanted = json_array();
    const struct job_group *chosen = NULL;
    for (size_t i = 0; i < job->group_count; i++) {
        const struct job_group *group = &job->groups[i];
        bool wants_fix = group->fix_ms && failure_may_have_fix(&group->result, &group->plan,
                                                               job->shown->program.recipe);
        json_array_append_new(wanted, json_boolean(wants_fix));
        if (!wants_fix)
            continue;
        json_object_set_new(json_array_get(json_object_get(result, "groups"), i), "wants_fix",
                            json_true());
        if (!chosen || (chosen->hidden && !group->hidden))
            chosen = group;
    }
    if (!chosen)
        return;
    struct failure failure = failure_of(&chosen->result, job->shown);
    json_object_set_new(result, "to_fix",
                        json_pack("{si sb sO so}", "group", (int)(chosen - job->groups), "hidden",
                                  chosen->hidden, "wanted", wanted, "failure",
                                  encode_failure(&failure)));
}

static json_t *encode_edit(const struct fix_search *search, const struct edit *edit)
{
    char *before = fix_line_before(edit, fix_search_find_file(search, edit->file));
    json_t *encoded = json_pack("{ss si ss ss}", "file", edit->file, "line", edit->line, "before",
                                before, "after", edit->after);
    free(before);
    return encoded;
}

/* NULL if it cannot be shown. */
static json_t *encode_fix(const struct fix_search *search)
{
    json_auto_t *edits = json_array();
    for (size_t i = 0; i < search->fix->edit_count; i++)
        json_array_append_new(edits, encode_edit(search, &search->fix->edits[i]));
    if (json_array_size(edits) < search->fix->edit_count ||
        json_dumpb(edits, NULL, 0, JSON_COMPACT) > MOST_FIX_BYTES)
        return NULL;
    return json_pack("{ss sO so}", "message", search->fix->message, "edits", edits, "fixed_size",
                     value_nullable_integer(search->fixed_size));
}

static json_t *encode_diagnosis(const struct fix_search *search)
{
    const struct fix *fix = search->fix;
    return json_pack("{s{ss ss ss si} so}", "diagnosis", "code", mistake_code(fix->mistake),
                     "message", fix->message, "file", fix->file, "line", fix->line, "source",
                     quote_source(&search->job->request.files, fix->file, fix->line));
}

static json_t *encode_group(const struct fix_search *search, const json_t *to_fix, size_t index)
{
    if (search->job->groups[index].hidden && search->fails_hidden)
        return json_pack("{sb}", "refutes_fix", true);
    return json_is_true(json_array_get(json_object_get(to_fix, "wanted"), index))
               ? encode_diagnosis(search)
               : json_object();
}

json_t *fix_json_search(const struct job *job, const json_t *to_fix)
{
    size_t chosen = (size_t)value_integer(to_fix, "group");
    if (chosen >= job->group_count)
        return json_object();
    SCOPED(fix_search)
    search = {.job = job,
              .failed = &job->groups[chosen],
              .failure = decode_failure(json_object_get(to_fix, "failure"))};
    fix_search_run(&search);
    json_t *fix = search.fix ? encode_fix(&search) : NULL, *groups = json_array();
    for (size_t i = 0; fix && i < job->group_count; i++)
        json_array_append_new(groups, encode_group(&search, to_fix, i));
    json_object_set_new(json_array_get(groups, chosen), "fix", fix);
    for (size_t i = 0; i < json_array_size(groups); i++)
        cells_place_group(json_array_get(groups, i), &job->request.files, NULL);
    return json_pack("{so}", "groups", groups);
}
