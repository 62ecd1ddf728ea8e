#pragma once

#include <jansson.h>
#include <msgpack.h>
#include <stdbool.h>

#include "base/buffer.h"

/*
 * Structured values are Jansson trees inside the programs and MessagePack between them. The
 * fields named "data" and "packed" hold raw bytes: they travel as bin, and never reach JSON text.
 */

static inline int value_append(void *out, const char *bytes, size_t length)
{
    buffer_append(out, bytes, length);
    return 0;
}

/* A packer that appends to a buffer. These are inline so that a fixed key costs a few stores. */
static inline msgpack_packer value_packer(struct buffer *out)
{
    return (msgpack_packer){.data = out, .callback = value_append};
}

static inline void value_pack_string(msgpack_packer *packer, const char *text)
{
    msgpack_pack_str_with_body(packer, text, strlen(text));
}

void value_pack(msgpack_packer *packer, const json_t *value);

/* The same, at the end of a buffer. */
void value_write(struct buffer *out, const json_t *value);

/* A new reference. What JSON cannot hold becomes null. */
json_t *value_unpack(const msgpack_object *object);

/* The same from bytes that hold one value within the protocol's limits; else NULL. */
json_t *value_decode(const char *bytes, size_t length);

/* The same without a message's limits, for what the daemon itself wrote. */
json_t *value_decode_trusted(const char *bytes, size_t length);

/* A new string of raw bytes, for a "data" or "packed" field. */
json_t *value_bytes(const char *bytes, size_t length);

/* New values that are null for 0, and for NULL or "". */
json_t *value_nullable_integer(int64_t integer);
json_t *value_nullable_text(const char *text);

/* A new number for points that are not negative: to two decimals, and an integer if it is whole. */
json_t *value_amount(double amount);

/* What value_amount() makes of it. */
double value_round(double amount);

/* A new object with just the fields named, in that order; those that are missing are null. */
#define value_pick(object, ...) value_pick_list(object, (const char *const[]){__VA_ARGS__, NULL})
json_t *value_pick_list(const json_t *object, const char *const *keys);

void value_sort(json_t *array, int (*compare)(const json_t *one, const json_t *other));

/* Appends those of `more` that the array does not have yet. */
void value_extend_distinct(json_t *array, const json_t *more);

/* Adds one to a field of an object of counts. */
void value_count(json_t *counts, const char *key);

/* A new string from untrusted bytes, cleaned as by text_clean_lines(). */
json_t *value_clean_text(const char *bytes, size_t length);

/* Fields of an object. A missing or mistyped one reads as NULL, "", 0 or false. */
const char *value_string(const json_t *object, const char *key);
const char *value_text(const json_t *object, const char *key); /* never NULL */
json_int_t value_integer(const json_t *object, const char *key);
double value_number(const json_t *object, const char *key);
bool value_flag(const json_t *object, const char *key);

/* True if the field is there and is not null. */
bool value_has(const json_t *object, const char *key);
bool value_is(const json_t *object, const char *key, const char *text);
