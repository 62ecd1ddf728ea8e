#include "doctor.h"

#include "base/text.h"
#include "job.h"
#include "sandbox/sandbox.h"
#include "wire/codec.h"

static json_t *examine_sandbox(bool confined)
{
    struct sandbox sandbox;
    struct error error;
    bool ok = sandbox_init(&sandbox, &(struct program){0}, confined, &error);
    sandbox_deinit(&sandbox);
    const char *state = confined ? "bubblewrap and seccomp work" : "turned off by --no-sandbox";
    return json_pack("{sb ss}", "ok", ok, "message", ok ? state : error.message);
}

/* The verdict's message, and whatever the compiler or the runtime had to say. */
static json_t *describe_failure(const json_t *result, const json_t *group)
{
    const json_t *test = json_array_get(json_object_get(group, "tests"), 0);
    const char *said = test ? value_text(test, "stderr") : value_text(result, "compiler_output");
    char message[REPORT_TEXT_SIZE];
    return json_string(text_format(message, sizeof message, "%s%s%s", value_text(group, "message"),
                                   said[0] ? ": " : "", said));
}

static json_t *examine_language(const json_t *request, const json_t *sample)
{
    json_auto_t *job =
        json_pack("{sO s[] ss? sb s[{s{ss}}]}", "files", json_object_get(sample, "files"), "with",
                  "recipes", value_string(request, "recipes"), "sandbox", job_is_confined(request),
                  "groups", "settings", "disks", "1");
    json_auto_t *result = job_judge(job);
    const json_t *group = json_array_get(json_object_get(result, "groups"), 0);
    bool ok = verdict_passes(codec_decode_verdict(group));
    return json_pack("{ss sb ss? so}", "name", value_text(sample, "name"), "ok", ok, "package",
                     value_string(sample, "package"), "message",
                     ok ? json_string("works") : describe_failure(result, group));
}

static json_t *unexamined(const char *name, const char *package, const char *message)
{
    return json_pack("{ss sb ss? ss}", "name", name, "ok", false, "package", package, "message",
                     message);
}

json_t *doctor_examine(const json_t *request)
{
    struct error error;
    json_t *sandbox = examine_sandbox(job_is_confined(request)), *languages = json_array();
    json_auto_t *samples = program_samples(value_string(request, "recipes"), &error);
    if (!samples)
        json_array_append_new(languages, unexamined("recipes", NULL, error.message));
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const json_t *sample = json_array_get(samples, i);
        json_array_append_new(languages, value_flag(sandbox, "ok")
                                             ? examine_language(request, sample)
                                             : unexamined(value_text(sample, "name"),
                                                          value_string(sample, "package"),
                                                          "not tried, for want of a sandbox"));
    }
    return json_pack("{so so}", "sandbox", sandbox, "languages", languages);
}
