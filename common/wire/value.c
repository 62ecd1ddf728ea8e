#include "wire/value.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "wire/framing.h"

static void pack_object(msgpack_packer *packer, const json_t *object)
{
    const char *key;
    json_t *value;
    msgpack_pack_map(packer, json_object_size(object));
    json_object_foreach ((json_t *)object, key, value) {
        value_pack_string(packer, key);
        if (json_is_string(value) && (strcmp(key, "data") == 0 || strcmp(key, "packed") == 0))
            msgpack_pack_bin_with_body(packer, json_string_value(value), json_string_length(value));
        else
            value_pack(packer, value);
    }
}

void value_pack(msgpack_packer *packer, const json_t *value)
{
    switch (value ? json_typeof(value) : JSON_NULL) {
    case JSON_OBJECT:
        pack_object(packer, value);
        break;
    case JSON_ARRAY:
        msgpack_pack_array(packer, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            value_pack(packer, json_array_get(value, i));
        break;
    case JSON_STRING:
        msgpack_pack_str_with_body(packer, json_string_value(value), json_string_length(value));
        break;
    case JSON_INTEGER:
        msgpack_pack_int64(packer, json_integer_value(value));
        break;
    case JSON_REAL:
        msgpack_pack_double(packer, json_real_value(value));
        break;
    case JSON_TRUE:
        msgpack_pack_true(packer);
        break;
    case JSON_FALSE:
        msgpack_pack_false(packer);
        break;
    case JSON_NULL:
        msgpack_pack_nil(packer);
        break;
    }
}

static json_t *unpack_map(const msgpack_object_map *map)
{
    json_t *object = json_object();
    for (uint32_t i = 0; i < map->size; i++) {
        const msgpack_object *key = &map->ptr[i].key;
        if (key->type != MSGPACK_OBJECT_STR && key->type != MSGPACK_OBJECT_BIN)
            continue;
        char *name = memory_string(key->via.str.ptr, key->via.str.size);
        json_object_set_new(object, name, value_unpack(&map->ptr[i].val));
        free(name);
    }
    return object;
}

static json_t *unpack_array(const msgpack_object_array *items)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < items->size; i++)
        json_array_append_new(array, value_unpack(&items->ptr[i]));
    return array;
}

json_t *value_unpack(const msgpack_object *object)
{
    json_t *value = NULL;
    switch (object->type) {
    case MSGPACK_OBJECT_BOOLEAN:
        return json_boolean(object->via.boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        value = object->via.u64 <= INT64_MAX ? json_integer((json_int_t)object->via.u64) : NULL;
        break;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return json_integer(object->via.i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        value = json_real(object->via.f64);
        break;
    case MSGPACK_OBJECT_STR:
    case MSGPACK_OBJECT_BIN:
        return value_bytes(object->via.str.ptr, object->via.str.size);
    case MSGPACK_OBJECT_ARRAY:
        return unpack_array(&object->via.array);
    case MSGPACK_OBJECT_MAP:
        return unpack_map(&object->via.map);
    default:
        break;
    }
    return value ? value : json_null();
}

void value_write(struct buffer *out, const json_t *value)
{
    msgpack_packer packer = value_packer(out);
    value_pack(&packer, value);
}

json_t *value_decode_trusted(const char *bytes, size_t length)
{
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    bool whole = msgpack_unpack_next(&unpacked, bytes, length, NULL) == MSGPACK_UNPACK_SUCCESS;
    json_t *value = whole ? value_unpack(&unpacked.data) : NULL;
    msgpack_unpacked_destroy(&unpacked);
    return value;
}

json_t *value_decode(const char *bytes, size_t length)
{
    struct framing framing = {0};
    struct error ignored;
    bool bounded = framing_scan(&framing, bytes, length, &ignored) == FRAMING_COMPLETE;
    return bounded ? value_decode_trusted(bytes, length) : NULL;
}

json_t *value_bytes(const char *bytes, size_t length)
{
    return json_stringn_nocheck(length ? bytes : "", length);
}

json_t *value_nullable_integer(int64_t integer)
{
    return integer ? json_integer(integer) : json_null();
}

json_t *value_nullable_text(const char *text)
{
    return text && text[0] ? json_string(text) : json_null();
}

static json_int_t to_hundredths(double amount)
{
    /* The nudge keeps a half that binary fractions fall just short of from rounding down. */
    return (json_int_t)(amount * 100 + 0.500001);
}

double value_round(double amount)
{
    return (double)to_hundredths(amount) / 100;
}

json_t *value_amount(double amount)
{
    json_int_t hundredths = to_hundredths(amount);
    return hundredths % 100 ? json_real(value_round(amount)) : json_integer(hundredths / 100);
}

json_t *value_pick_list(const json_t *object, const char *const *keys)
{
    json_t *picked = json_object();
    for (; *keys; keys++) {
        json_t *value = json_object_get(object, *keys);
        json_object_set(picked, *keys, value ? value : json_null());
    }
    return picked;
}

struct ordering {
    int (*compare)(const json_t *one, const json_t *other);
};

static int compare_items(const void *one, const void *other, void *ordering)
{
    return ((struct ordering *)ordering)->compare(*(json_t *const *)one, *(json_t *const *)other);
}

void value_sort(json_t *array, int (*compare)(const json_t *one, const json_t *other))
{
    size_t count = json_array_size(array);
    json_t **items = memory_new(count, sizeof(json_t *));
    for (size_t i = 0; i < count; i++)
        items[i] = json_incref(json_array_get(array, i));
    qsort_r(items, count, sizeof(json_t *), compare_items, &(struct ordering){compare});
    for (size_t i = 0; i < count; i++)
        json_array_set_new(array, i, items[i]);
    free(items);
}

void value_extend_distinct(json_t *array, const json_t *more)
{
    size_t i, j;
    json_t *item, *known;
    json_array_foreach (more, i, item) {
        bool repeated = false;
        json_array_foreach (array, j, known)
            repeated |= json_equal(item, known);
        if (!repeated)
            json_array_append(array, item);
    }
}

void value_count(json_t *counts, const char *key)
{
    json_object_set_new(counts, key, json_integer(value_integer(counts, key) + 1));
}

json_t *value_clean_text(const char *bytes, size_t length)
{
    size_t size = 3 * length + 4; /* a bad byte becomes three */
    char *clean = memory_new(size, 1);
    json_t *text = json_string(text_clean_lines(clean, size, bytes, length));
    free(clean);
    return text;
}

const char *value_string(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

const char *value_text(const json_t *object, const char *key)
{
    const char *text = value_string(object, key);
    return text ? text : "";
}

json_int_t value_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

double value_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool value_flag(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_true(value);
}

bool value_has(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}

bool value_is(const json_t *object, const char *key, const char *text)
{
    return strcmp(value_text(object, key), text) == 0;
}
