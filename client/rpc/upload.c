#include "rpc/upload.h"

#include <string.h>

#include "submissions/assignment_source.h"
#include "wire/protocol.h"
#include "wire/value.h"

static bool send_file(struct rpc *rpc, const json_t *file, json_int_t *id)
{
    size_t length = json_string_length(json_object_get(file, "data")), sent = 0;
    do {
        size_t part = length - sent < LIMIT_PAGE_BYTES ? length - sent : LIMIT_PAGE_BYTES;
        json_t *params = json_copy((json_t *)file);
        json_object_set_new(params, "data", value_bytes(value_text(file, "data") + sent, part));
        if (*id)
            json_object_set_new(params, "upload", json_integer(*id));
        json_auto_t *result = rpc_call(rpc, "upload.add", params);
        if (!result)
            return false;
        *id = value_integer(result, "upload");
        sent += part;
    } while (sent < length);
    return true;
}

bool upload_send(struct rpc *rpc, const struct file_set *set, json_int_t *id)
{
    size_t i;
    const json_t *file;
    *id = 0;
    json_array_foreach (set->files, i, file)
        if (!send_file(rpc, file, id))
            return false;
    return true;
}

json_t *upload_assignment(struct rpc *rpc, const char *path)
{
    struct assignment_source source;
    json_int_t with;
    json_t *params = NULL;
    if (assignment_source_init(&source, path, rpc->error) && upload_send(rpc, &source.with, &with))
        params = json_pack("{so so so}", "text", value_bytes(source.text.data, source.text.length),
                           "file", value_clean_text(path, strlen(path)), "with",
                           value_nullable_integer(with));
    assignment_source_deinit(&source);
    return params;
}
