#include "jobs/job_input.h"

#include <arpa/inet.h>

#include "base/memory.h"
#include "exercise/expected.h"
#include "store/expected_rows.h"
#include "wire/value.h"

enum { SLICE_BYTES = 1 << 20, SLICE_READS = 64, ARRAY_32 = 0xDD, BIN_32 = 0xC6 };

static const char *const upload_keys[] = {"files", "with"};

/* A length of four bytes that starts at 0, for grow_length(). Returns where it is. */
static size_t add_length(struct buffer *bytes)
{
    buffer_append(bytes, &(uint32_t){0}, sizeof(uint32_t));
    return bytes->length - sizeof(uint32_t);
}

static void grow_length(struct buffer *bytes, size_t at, size_t more)
{
    uint32_t length;
    memcpy(&length, bytes->data + at, sizeof length);
    length = htonl(ntohl(length) + (uint32_t)more);
    memcpy(bytes->data + at, &length, sizeof length);
}

/* msgpack-c needs a length before the contents, so we write these two headers ourselves. */
static size_t add_field(struct buffer *bytes, const char *key, uint8_t type)
{
    msgpack_packer packer = value_packer(bytes);
    value_pack_string(&packer, key);
    buffer_append(bytes, &type, 1);
    return add_length(bytes);
}

static json_t *list_expected_keys(const json_t *request)
{
    json_t *keys = json_array(), *group;
    size_t i;
    json_array_foreach (json_object_get(request, "groups"), i, group) {
        json_auto_t *more = expected_keys(json_object_get(group, "settings"));
        json_array_extend(keys, more);
    }
    return keys;
}

/* Outputs from different jobs may pass the limit together. The runner then says so. */
bool job_input_find_expected(struct store *store, int64_t upload, const json_t *request,
                             json_t *outputs)
{
    json_auto_t *keys = list_expected_keys(request);
    bool whole = true;
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        if (!json_object_get(outputs, key) && expected_count_bytes(outputs) < LIMIT_EXPECTED_BYTES)
            json_object_set_new(outputs, key, expected_rows_find(store, upload, key));
        whole &= json_object_get(outputs, key) != NULL;
    }
    return whole;
}

void job_input_init(struct job_input *input, struct store *store, const struct job_row *job,
                    const struct config *config)
{
    *input = (struct job_input){.uploads = {job->files, job->with_files}};
    json_auto_t *request = json_copy(job->request);
    json_object_update_new(request,
                           json_pack("{ss? sI sI}", "recipes", config->recipes_path,
                                     "default_fix_ms", (json_int_t)config->default_fix_ms,
                                     "most_fix_ms", (json_int_t)config->most_fix_seconds * 1000));
    json_t *expected = json_object();
    job_input_find_expected(store, job->with_files, job->request, expected);
    json_object_set_new(request, "expected", expected);
    add_length(&input->bytes);
    msgpack_packer packer = value_packer(&input->bytes);
    msgpack_pack_map(&packer, json_object_size(request) + LENGTH_OF(upload_keys));
    const char *key;
    json_t *value;
    json_object_foreach (request, key, value) {
        value_pack_string(&packer, key);
        value_pack(&packer, value);
    }
    input->count_at = add_field(&input->bytes, upload_keys[0], ARRAY_32);
}

void job_input_deinit(struct job_input *input)
{
    buffer_deinit(&input->bytes);
}

static void add_piece(void *context, const struct upload_piece *piece, bool starts_file)
{
    struct job_input *input = context;
    if (starts_file) {
        msgpack_packer packer = value_packer(&input->bytes);
        grow_length(&input->bytes, input->count_at, 1);
        msgpack_pack_map(&packer, 3);
        value_pack_string(&packer, "name");
        value_pack_string(&packer, piece->name);
        value_pack_string(&packer, "executable");
        value_pack(&packer, json_boolean(piece->executable));
        input->size_at = add_field(&input->bytes, "data", BIN_32);
    }
    grow_length(&input->bytes, input->size_at, piece->length);
    buffer_append(&input->bytes, piece->data, piece->length);
}

static void end_upload(struct job_input *input)
{
    input->cursor = (struct upload_cursor){0};
    if (++input->done < LENGTH_OF(upload_keys))
        input->count_at = add_field(&input->bytes, upload_keys[input->done], ARRAY_32);
    else
        grow_length(&input->bytes, 0, input->bytes.length - sizeof(uint32_t));
}

bool job_input_fill(struct job_input *input, struct store *store)
{
    size_t enough = input->bytes.length + SLICE_BYTES;
    for (int i = 0; i < SLICE_READS && input->bytes.length < enough; i++) {
        if (!upload_rows_read_next(store, input->uploads[input->done], &input->cursor, add_piece,
                                   input))
            end_upload(input);
        if (input->done == LENGTH_OF(upload_keys))
            return true;
    }
    return false;
}
