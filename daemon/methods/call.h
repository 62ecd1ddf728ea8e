#pragma once

#include "base/slice.h"
#include "methods/service.h"
#include "puzzle/options.h"
#include "wire/message.h"

enum { METHOD_MAX_PARAMETERS = 12 };

enum parameter_type {
    PARAMETER_TEXT,    /* UTF-8 without NUL */
    PARAMETER_BYTES,   /* str or bin, as it comes */
    PARAMETER_INTEGER, /* not negative */
    PARAMETER_NUMBER,
    PARAMETER_FLAG,
    PARAMETER_MAP,
};

struct parameter {
    const char *name;
    enum parameter_type type;
    bool required;
};

/* clang-format off */
#define OPTIONAL(name, type) {name, PARAMETER_##type, false}
#define REQUIRED(name, type) {name, PARAMETER_##type, true}
/* clang-format on */

enum call_status {
    CALL_FAILED, /* the call's error is set, and nothing has changed; CALL_PENDING defers it */
    CALL_REPLIED,
    CALL_DEFERRED, /* nothing has changed; the request comes again when the service wakes */
};

/* For a helper that can only fail: the code of an error that defers the call. */
#define CALL_PENDING USERS_PENDING

struct call;

/* Arguments are checked against `parameters` before `handle` runs. */
struct method {
    const char *name;
    enum call_status (*handle)(struct call *call);
    const char *staff_only; /* ends the refusal "only staff may ..."; NULL if anyone may */
    struct parameter parameters[METHOD_MAX_PARAMETERS];
    bool takes_puzzle; /* each of puzzle_options[] is an optional parameter too */
};

/* One request, while it is being handled. */
struct call {
    struct service *service;
    struct peer *peer;
    const struct method *method;
    const msgpack_object *id;
    msgpack_zone *zone;
    /* NULL where absent or nil. A puzzle's come last. */
    const msgpack_object *arguments[METHOD_MAX_PARAMETERS + PUZZLE_OPTION_COUNT];
    struct error *error;
};

/* Matches a request's `params` to the method's table. */
bool call_bind(struct call *call, const msgpack_object *params);

/* Arguments by name. An absent one reads as NULL, empty, false or `fallback`. */
bool call_has(const struct call *call, const char *name);
const char *call_text(const struct call *call, const char *name); /* lasts as long as the call */
struct slice call_bytes(const struct call *call, const char *name);
uint64_t call_integer(const struct call *call, const char *name, uint64_t fallback);
double call_number(const struct call *call, const char *name);
bool call_flag(const struct call *call, const char *name);
json_t *call_map(const struct call *call, const char *name); /* a new reference; {} if absent */

/* Takes over the reference. */
enum call_status call_reply(struct call *call, json_t *result);

/* Takes over a page of rows that each have an "id", and replies {FIELD: rows, next}. */
enum call_status call_reply_page(struct call *call, const char *field, json_t *rows);

/* The same for a page that may have ended early. `more` is whether rows may follow its last. */
enum call_status call_reply_part(struct call *call, const char *field, json_t *rows, bool more);

/* For a handler to return when it has noted its progress in the peer: it is called next turn. */
enum call_status call_continue(struct call *call);

/* For a handler to return while a job is not done: defers the call, unless no job can end. */
enum call_status call_await_job(struct call *call);

/* As error_set(), for a handler to return. */
#define call_fail(call, ...) (error_set((call)->error, __VA_ARGS__), CALL_FAILED)
