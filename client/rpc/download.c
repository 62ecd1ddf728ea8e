#include "rpc/download.h"

#include "base/memory.h"
#include "submission/filename.h"
#include "system/output_file.h"
#include "wire/value.h"

/* By name: the file's pieces, in order. */
static json_t *group_pieces(const json_t *pieces)
{
    json_t *files = json_object(), *piece;
    size_t i;
    json_array_foreach (pieces, i, piece) {
        const char *name = value_text(piece, "name");
        if (!json_object_get(files, name))
            json_object_set_new(files, name, json_array());
        json_array_append(json_object_get(files, name), piece);
    }
    return files;
}

static bool write_file(const char *folder, const char *name, const json_t *pieces,
                       struct error *error)
{
    SCOPED(buffer) bytes = {0};
    size_t i;
    const json_t *piece;
    json_array_foreach (pieces, i, piece) {
        const json_t *data = json_object_get(piece, "data");
        buffer_append(&bytes, json_string_value(data), json_string_length(data));
    }
    bool executable = value_flag(json_array_get(pieces, 0), "executable");
    return filename_check(name, error) &&
           output_file_add(folder, name, executable, bytes.data, bytes.length, error);
}

json_t *download_fetch(struct rpc *rpc, const char *method, json_t *params, const char *folder)
{
    json_auto_t *pieces = rpc_call_pages(rpc, method, params, "pieces");
    /* Students choose the names, so nothing that was there before may be within their reach. */
    if (!pieces || !output_file_check_folder(folder, rpc->error))
        return NULL;
    json_auto_t *files = group_pieces(pieces);
    json_auto_t *names = json_array();
    const char *name;
    const json_t *file;
    json_object_foreach (files, name, file) {
        if (!write_file(folder, name, file, rpc->error))
            return NULL;
        json_array_append_new(names, json_string(name));
    }
    return json_pack("{sO}", "files", names);
}
