#pragma once

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"
#include "puzzle/verdict.h"

/*
 * Reads an object into a struct, strictly. A field that is missing or has another type sets
 * `failed` and the error, and reads as empty, so a decoder reads everything and then checks once.
 * Texts and values are borrowed from the object.
 */
struct fields {
    const json_t *object;
    const char *noun; /* for the message, such as "an assignment" */
    struct error *error;
    bool failed;
};

const char *fields_text(struct fields *fields, const char *key);
int64_t fields_integer(struct fields *fields, const char *key);
double fields_number(struct fields *fields, const char *key);
bool fields_flag(struct fields *fields, const char *key);
json_t *fields_array(struct fields *fields, const char *key);
json_t *fields_object(struct fields *fields, const char *key);
enum verdict fields_verdict(struct fields *fields, const char *key);

/* Which of `names` the field is. They end with NULL. */
int fields_choice(struct fields *fields, const char *key, const char *const *names);

/* For a field that must be there but may be null: true unless it is null. */
bool fields_has(struct fields *fields, const char *key);

/* Such fields, with NULL or 0 for null. */
const char *fields_text_or_null(struct fields *fields, const char *key);
int64_t fields_integer_or_null(struct fields *fields, const char *key);
json_t *fields_object_or_null(struct fields *fields, const char *key);
