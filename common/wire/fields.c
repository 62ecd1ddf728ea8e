#include "wire/fields.h"

#include <string.h>

static bool expect(struct fields *fields, const char *key, bool sound, const char *kind)
{
    if (!sound && !fields->failed)
        error_set(fields->error, "protocol", "in %s, '%s' is missing or is not %s", fields->noun,
                  key, kind);
    fields->failed |= !sound;
    return sound;
}

const char *fields_text(struct fields *fields, const char *key)
{
    const json_t *value = json_object_get(fields->object, key);
    return expect(fields, key, json_is_string(value), "text") ? json_string_value(value) : "";
}

int64_t fields_integer(struct fields *fields, const char *key)
{
    const json_t *value = json_object_get(fields->object, key);
    expect(fields, key, json_is_integer(value), "a whole number");
    return json_integer_value(value);
}

double fields_number(struct fields *fields, const char *key)
{
    const json_t *value = json_object_get(fields->object, key);
    expect(fields, key, json_is_number(value), "a number");
    return json_number_value(value);
}

bool fields_flag(struct fields *fields, const char *key)
{
    const json_t *value = json_object_get(fields->object, key);
    return expect(fields, key, json_is_boolean(value), "true or false") && json_is_true(value);
}

json_t *fields_array(struct fields *fields, const char *key)
{
    json_t *value = json_object_get(fields->object, key);
    return expect(fields, key, json_is_array(value), "a list") ? value : NULL;
}

json_t *fields_object(struct fields *fields, const char *key)
{
    json_t *value = json_object_get(fields->object, key);
    return expect(fields, key, json_is_object(value), "an object") ? value : NULL;
}

enum verdict fields_verdict(struct fields *fields, const char *key)
{
    const char *name = fields_text(fields, key);
    enum verdict verdict = verdict_from_name(name);
    expect(fields, key, strcmp(name, verdict_name(verdict)) == 0, "a verdict");
    return verdict;
}

int fields_choice(struct fields *fields, const char *key, const char *const *names)
{
    const char *name = fields_text(fields, key);
    for (int i = 0; names[i]; i++)
        if (strcmp(name, names[i]) == 0)
            return i;
    expect(fields, key, false, "one of its choices");
    return 0;
}

bool fields_has(struct fields *fields, const char *key)
{
    const json_t *value = json_object_get(fields->object, key);
    return expect(fields, key, value != NULL, "a value") && !json_is_null(value);
}

const char *fields_text_or_null(struct fields *fields, const char *key)
{
    return fields_has(fields, key) ? fields_text(fields, key) : NULL;
}

int64_t fields_integer_or_null(struct fields *fields, const char *key)
{
    return fields_has(fields, key) ? fields_integer(fields, key) : 0;
}

json_t *fields_object_or_null(struct fields *fields, const char *key)
{
    return fields_has(fields, key) ? fields_object(fields, key) : NULL;
}
