#pragma once

#include "wire/value.h"

enum message_type { MESSAGE_REQUEST, MESSAGE_REPLY, MESSAGE_NOTIFICATION };

/* A MessagePack-RPC message. It points into the bytes and the zone that it was decoded with. */
struct message {
    enum message_type type;
    msgpack_object id;     /* requests and replies; of any type, and only ever echoed */
    msgpack_object method; /* requests and notifications */
    msgpack_object params;
    msgpack_object error; /* replies */
    msgpack_object result;
};

/* `bytes` must be one whole message that has passed framing_scan(). */
bool message_decode(struct message *message, msgpack_zone *zone, const char *bytes, size_t length,
                    struct error *error);

void message_write_request(struct buffer *out, uint32_t id, const char *method,
                           const json_t *params);
void message_write_notification(struct buffer *out, const char *method, const json_t *params);
void message_write_error(struct buffer *out, const msgpack_object *id, const struct error *error);

/* Writes a reply up to its result, which the caller packs next. */
void message_begin_reply(struct buffer *out, const msgpack_object *id);
