#include "answers/answer.h"

#include <float.h>
#include <stdlib.h>

#include "answers/json_lines.h"
#include "base/memory.h"
#include "base/text.h"
#include "wire/value.h"

enum { NUMBER_SIZE = 32 };

/* 0 is the first, and -1 the last. */
static json_t *find_item(const json_t *array, const char *digits)
{
    bool from_end = text_skip_prefix(&digits, "-");
    uint64_t index;
    if (!text_to_number(digits, json_array_size(array), &index))
        return NULL;
    return json_array_get(array, from_end ? json_array_size(array) - index : index);
}

/* A key may have dots itself, as in a table that was made flat. */
static json_t *find_field(const json_t *value, const char *path)
{
    json_t *whole = json_object_get(value, path);
    if (whole)
        return whole;
    size_t length = strcspn(path, ".");
    char *key = memory_string(path, length);
    json_t *inner = json_is_array(value) ? find_item(value, key) : json_object_get(value, key);
    free(key);
    return inner && path[length] ? find_field(inner, path + length + 1) : inner;
}

static const char *kind_of(const json_t *value)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return kinds[json_typeof(value)];
}

json_t *answer_id(const json_t *row, const struct answer_fields *fields)
{
    return find_field(row, fields->id ? fields->id : "id");
}

static bool read_text(const json_t *row, const char *field, struct slice *text, struct error *error)
{
    const json_t *value = find_field(row, field);
    if (!value)
        return error_set(error, ERROR_BAD_ROW,
                         "the row has no field '%s'; --text-field names the one with the moves",
                         field);
    if (!json_is_string(value))
        return error_set(error, ERROR_BAD_ROW, "'%s' must be a string, but it is %s", field,
                         kind_of(value));
    *text = (struct slice){json_string_value(value), json_string_length(value)};
    return true;
}

/* As it would be typed, or NULL. A column with gaps is often saved with 3.0 for 3. */
static const char *as_typed(const json_t *value, char digits[NUMBER_SIZE])
{
    if (json_is_integer(value))
        return text_format(digits, NUMBER_SIZE, "%lld", json_integer_value(value));
    if (json_is_real(value))
        return text_format(digits, NUMBER_SIZE, "%.*g", DBL_DIG, json_real_value(value));
    const char *text = json_string_value(value);
    return text && strlen(text) == json_string_length(value) ? text : NULL;
}

static bool read_option(const json_t *value, const char *field, const struct option_spec *option,
                        struct puzzle_spec *spec, char digits[NUMBER_SIZE], struct error *error)
{
    if (!value || json_is_null(value))
        return true;
    const char *text = as_typed(value, digits);
    if (!text)
        return error_set(error, ERROR_BAD_ROW, "'%s' must be %s, but it is %s", field,
                         puzzle_options_is_number(option) ? "a whole number" : "plain text",
                         json_is_string(value) ? "text with a NUL" : kind_of(value));
    struct option_spec renamed = *option;
    renamed.name = field;
    return puzzle_options_parse(spec, &renamed, text, error);
}

/* A size that was meant to be there is never taken from the text, which passes half a solution. */
static bool check_size(const json_t *row, const char *named, struct error *error)
{
    const char *field = named ? named : "disks";
    if (find_field(row, field))
        return error_set(error, ERROR_BAD_ROW, "'%s' must be a whole number, but it is null",
                         field);
    return !named || error_set(error, ERROR_BAD_ROW, "the row has no field '%s'", field);
}

static bool read_puzzle(struct answer *answer, const json_t *row, const char *disks_field,
                        struct puzzle_spec spec, struct error *error)
{
    char digits[PUZZLE_OPTION_COUNT][NUMBER_SIZE];
    if (value_has(row, "from") || value_has(row, "random")) { /* either replaces both defaults */
        spec.from = NULL;
        spec.scrambled = false;
    }
    for (size_t i = 0; i < PUZZLE_OPTION_COUNT; i++) {
        const struct option_spec *option = &puzzle_options[i];
        const char *field =
            disks_field && option < PUZZLE_OPTIONS_BUT_DISKS ? disks_field : option->name;
        if (!read_option(find_field(row, field), field, option, &spec, digits[i], error))
            return false;
    }
    answer->sized = puzzle_spec_has_size(&spec);
    return (answer->sized || check_size(row, disks_field, error)) &&
           puzzle_init(&answer->puzzle, &spec, error);
}

bool answer_init(struct answer *answer, const json_t *row, const struct answer_fields *fields,
                 const struct puzzle_spec *defaults, struct error *error)
{
    struct error cause;
    return (read_text(row, fields->text ? fields->text : "text", &answer->text, &cause) &&
            read_puzzle(answer, row, fields->disks, *defaults, &cause)) ||
           error_set(error, ERROR_BAD_ROW, "%s", cause.message);
}
