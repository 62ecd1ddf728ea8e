#include "methods/call.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

static const char *const type_names[] = {
    [PARAMETER_TEXT] = "UTF-8 text",
    [PARAMETER_BYTES] = "a string or bytes",
    [PARAMETER_INTEGER] = "a whole number that is not negative",
    [PARAMETER_NUMBER] = "a number",
    [PARAMETER_FLAG] = "true or false",
    [PARAMETER_MAP] = "a map",
};

static bool is_string(const msgpack_object *value)
{
    return value->type == MSGPACK_OBJECT_STR || value->type == MSGPACK_OBJECT_BIN;
}

static bool is_float(const msgpack_object *value)
{
    return value->type == MSGPACK_OBJECT_FLOAT32 || value->type == MSGPACK_OBJECT_FLOAT64;
}

static bool has_type(const msgpack_object *value, enum parameter_type type)
{
    const msgpack_object_str *text = &value->via.str;
    switch (type) {
    case PARAMETER_TEXT:
        return is_string(value) && (text->size == 0 || (!memchr(text->ptr, 0, text->size) &&
                                                        text_is_utf8(text->ptr, text->size)));
    case PARAMETER_BYTES:
        return is_string(value);
    case PARAMETER_INTEGER:
        return value->type == MSGPACK_OBJECT_POSITIVE_INTEGER;
    case PARAMETER_NUMBER:
        return value->type == MSGPACK_OBJECT_POSITIVE_INTEGER ||
               value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
               (is_float(value) && isfinite(value->via.f64));
    case PARAMETER_FLAG:
        return value->type == MSGPACK_OBJECT_BOOLEAN;
    case PARAMETER_MAP:
        return value->type == MSGPACK_OBJECT_MAP;
    }
    return false;
}

static bool is_named(const char *known, const char *name, size_t length)
{
    return length > 0 && known[0] == name[0] && strlen(known) == length &&
           memcmp(known, name, length) == 0;
}

static int find_parameter(const struct method *method, const char *name, size_t length)
{
    for (int i = 0; i < METHOD_MAX_PARAMETERS && method->parameters[i].name; i++)
        if (is_named(method->parameters[i].name, name, length))
            return i;
    for (int i = 0; method->takes_puzzle && i < PUZZLE_OPTION_COUNT; i++)
        if (is_named(puzzle_options[i].name, name, length))
            return METHOD_MAX_PARAMETERS + i;
    return -1;
}

static struct parameter parameter_at(const struct method *method, int index)
{
    if (index < METHOD_MAX_PARAMETERS)
        return method->parameters[index];
    const struct option_spec *option = &puzzle_options[index - METHOD_MAX_PARAMETERS];
    return (struct parameter){option->name, puzzle_options_is_number(option) ? PARAMETER_INTEGER
                                                                             : PARAMETER_TEXT};
}

static bool bind_one(struct call *call, const msgpack_object_kv *entry)
{
    if (!is_string(&entry->key))
        return error_set(call->error, ERROR_USAGE, "the keys of params must be strings");
    const msgpack_object_str *key = &entry->key.via.str;
    int index = find_parameter(call->method, key->ptr, key->size);
    if (index < 0)
        return error_set(call->error, ERROR_USAGE, "%s takes no parameter '%.*s'",
                         call->method->name, key->size < 64 ? (int)key->size : 64,
                         key->size ? key->ptr : "");
    if (entry->val.type == MSGPACK_OBJECT_NIL)
        return true;
    struct parameter parameter = parameter_at(call->method, index);
    if (!has_type(&entry->val, parameter.type))
        return error_set(call->error, ERROR_USAGE, "'%s' must be %s", parameter.name,
                         type_names[parameter.type]);
    call->arguments[index] = &entry->val;
    return true;
}

bool call_bind(struct call *call, const msgpack_object *params)
{
    const msgpack_object_array *list = &params->via.array;
    if (params->type != MSGPACK_OBJECT_ARRAY || list->size > 1 ||
        (list->size == 1 && list->ptr[0].type != MSGPACK_OBJECT_MAP))
        return error_set(call->error, ERROR_USAGE, "params must be an array of one map");
    for (uint32_t i = 0; list->size == 1 && i < list->ptr[0].via.map.size; i++)
        if (!bind_one(call, &list->ptr[0].via.map.ptr[i]))
            return false;

    const struct parameter *parameters = call->method->parameters;
    for (int i = 0; i < METHOD_MAX_PARAMETERS && parameters[i].name; i++)
        if (parameters[i].required && !call->arguments[i])
            return error_set(call->error, ERROR_USAGE, "%s needs the parameter '%s'",
                             call->method->name, parameters[i].name);
    return true;
}

static const msgpack_object *argument(const struct call *call, const char *name)
{
    int index = find_parameter(call->method, name, strlen(name));
    assert(index >= 0);
    return call->arguments[index];
}

bool call_has(const struct call *call, const char *name)
{
    return argument(call, name) != NULL;
}

struct slice call_bytes(const struct call *call, const char *name)
{
    const msgpack_object *value = argument(call, name);
    if (!value)
        return (struct slice){NULL, 0};
    return (struct slice){value->via.str.size ? value->via.str.ptr : "", value->via.str.size};
}

const char *call_text(const struct call *call, const char *name)
{
    struct slice given = call_bytes(call, name);
    char *text = given.bytes ? msgpack_zone_malloc(call->zone, given.length + 1) : NULL;
    if (text) {
        memcpy(text, given.bytes, given.length);
        text[given.length] = '\0';
    }
    return text;
}

uint64_t call_integer(const struct call *call, const char *name, uint64_t fallback)
{
    const msgpack_object *value = argument(call, name);
    return value ? value->via.u64 : fallback;
}

double call_number(const struct call *call, const char *name)
{
    const msgpack_object *value = argument(call, name);
    if (!value || is_float(value))
        return value ? value->via.f64 : 0;
    return value->type == MSGPACK_OBJECT_POSITIVE_INTEGER ? (double)value->via.u64
                                                          : (double)value->via.i64;
}

bool call_flag(const struct call *call, const char *name)
{
    const msgpack_object *value = argument(call, name);
    return value && value->via.boolean;
}

json_t *call_map(const struct call *call, const char *name)
{
    const msgpack_object *value = argument(call, name);
    return value ? value_unpack(value) : json_object();
}

enum call_status call_reply(struct call *call, json_t *result)
{
    message_begin_reply(&call->peer->output, call->id);
    value_write(&call->peer->output, result);
    json_decref(result);
    return CALL_REPLIED;
}

enum call_status call_reply_page(struct call *call, const char *field, json_t *rows)
{
    return call_reply_part(call, field, rows, json_array_size(rows) == LIMIT_PAGE_ROWS);
}

enum call_status call_reply_part(struct call *call, const char *field, json_t *rows, bool more)
{
    json_t *last = more ? json_array_get(rows, json_array_size(rows) - 1) : NULL;
    return call_reply(call,
                      json_pack("{sO? so}", "next", json_object_get(last, "id"), field, rows));
}

enum call_status call_continue(struct call *call)
{
    call->service->woken = true;
    return CALL_DEFERRED;
}

enum call_status call_await_job(struct call *call)
{
    bool can_end = service_check_jobs_can_end(call->service, call->peer->arrived, call->error);
    return can_end ? CALL_DEFERRED : CALL_FAILED;
}
