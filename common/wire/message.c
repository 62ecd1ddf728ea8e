#include "wire/message.h"

bool message_decode(struct message *message, msgpack_zone *zone, const char *bytes, size_t length,
                    struct error *error)
{
    msgpack_object whole;
    if (msgpack_unpack(bytes, length, NULL, zone, &whole) != MSGPACK_UNPACK_SUCCESS)
        return error_set(error, "malformed", "a message could not be decoded");

    size_t size = whole.type == MSGPACK_OBJECT_ARRAY ? whole.via.array.size : 0;
    const msgpack_object *part = whole.via.array.ptr;
    uint64_t type = UINT64_MAX;
    if (size > 0 && part[0].type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        type = part[0].via.u64;

    if (type == MESSAGE_REQUEST && size == 4)
        *message = (struct message){.id = part[1], .method = part[2], .params = part[3]};
    else if (type == MESSAGE_REPLY && size == 4)
        *message = (struct message){.id = part[1], .error = part[2], .result = part[3]};
    else if (type == MESSAGE_NOTIFICATION && size == 3)
        *message = (struct message){.method = part[1], .params = part[2]};
    else
        return error_set(error, "malformed", "a request is the array [0, id, method, [params]]");
    message->type = (enum message_type)type;
    return true;
}

static msgpack_packer begin(struct buffer *out, enum message_type type)
{
    msgpack_packer packer = value_packer(out);
    msgpack_pack_array(&packer, type == MESSAGE_NOTIFICATION ? 3 : 4);
    msgpack_pack_int(&packer, (int)type);
    return packer;
}

static void pack_call(msgpack_packer *packer, const char *method, const json_t *params)
{
    value_pack_string(packer, method);
    msgpack_pack_array(packer, 1);
    if (params)
        value_pack(packer, params);
    else
        msgpack_pack_map(packer, 0);
}

void message_write_request(struct buffer *out, uint32_t id, const char *method,
                           const json_t *params)
{
    msgpack_packer packer = begin(out, MESSAGE_REQUEST);
    msgpack_pack_uint32(&packer, id);
    pack_call(&packer, method, params);
}

void message_write_notification(struct buffer *out, const char *method, const json_t *params)
{
    msgpack_packer packer = begin(out, MESSAGE_NOTIFICATION);
    pack_call(&packer, method, params);
}

void message_write_error(struct buffer *out, const msgpack_object *id, const struct error *error)
{
    msgpack_packer packer = begin(out, MESSAGE_REPLY);
    msgpack_pack_object(&packer, *id);
    msgpack_pack_array(&packer, 2);
    value_pack_string(&packer, error->code);
    value_pack_string(&packer, error->message);
    msgpack_pack_nil(&packer);
}

void message_begin_reply(struct buffer *out, const msgpack_object *id)
{
    msgpack_packer packer = begin(out, MESSAGE_REPLY);
    msgpack_pack_object(&packer, *id);
    msgpack_pack_nil(&packer);
}
