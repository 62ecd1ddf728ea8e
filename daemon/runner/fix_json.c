#include "fix_json.h"

#include <stdlib.h>

#include "base/memory.h"
#include "fix_search.h"
#include "quote.h"
#include "wire/value.h"

/* A result must fit in a message, and nobody could read the difference in a longer line. */
enum { MOST_FIX_BYTES = 16 << 10 };

static bool has_failed(const json_t *failures, size_t group)
{
    return json_is_object(json_array_get(failures, group));
}

/* The first, of the visible ones if there are any. Otherwise the number of groups. */
static size_t choose_group(const struct job *job, const json_t *failures)
{
    size_t chosen = job->group_count;
    for (size_t i = 0; i < job->group_count; i++)
        if (has_failed(failures, i) &&
            (chosen == job->group_count || (job->groups[chosen].hidden && !job->groups[i].hidden)))
            chosen = i;
    return chosen;
}

static json_t *encode_edit(const struct fix_search *search, const struct edit *edit)
{
    char *before = fix_line_before(edit, failure_find_file(&search->failure, edit->file));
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
    return json_pack("{ss sO so?}", "message", search->fix->message, "edits", edits, "fixed_size",
                     search->fixed_size ? json_integer(search->fixed_size) : NULL);
}

static json_t *encode_diagnosis(const struct fix_search *search)
{
    const struct fix *fix = search->fix;
    return json_pack("{s{ss ss ss si} so}", "diagnosis", "code", mistake_code(fix->mistake),
                     "message", fix->message, "file", fix->file, "line", fix->line, "source",
                     quote_source(&search->job->request.files, fix->file, fix->line));
}

static json_t *encode_group(const struct fix_search *search, const json_t *failures, size_t index)
{
    if (search->job->groups[index].hidden && search->fails_hidden)
        return json_pack("{sb}", "refutes_fix", true);
    return has_failed(failures, index) ? encode_diagnosis(search) : json_object();
}

json_t *fix_json_search(const struct job *job, const json_t *failures)
{
    size_t chosen = choose_group(job, failures);
    if (chosen == job->group_count)
        return json_object();
    const json_t *diagnosis = json_object_get(json_array_get(failures, chosen), "diagnosis");
    SCOPED(fix_search)
    search = {.job = job,
              .failed = &job->groups[chosen],
              .diagnosis = {value_text(diagnosis, "code"), value_text(diagnosis, "file"),
                            (int)value_integer(diagnosis, "line")}};
    fix_search_run(&search);
    json_t *fix = search.fix ? encode_fix(&search) : NULL, *groups = json_array();
    for (size_t i = 0; fix && i < job->group_count; i++)
        json_array_append_new(groups, encode_group(&search, failures, i));
    json_object_set_new(json_array_get(groups, chosen), "fix", fix);
    return json_pack("{so}", "groups", groups);
}
