/*
 * A byte for the size of the pieces, then JSON Lines. Each row is an answer or is refused clearly,
 * in the order of its lines, and the pieces in which the text comes make no difference.
 */
#include "answers/answer.h"
#include "answers/json_lines.h"
#include "base/memory.h"
#include "fuzz.h"
#include "wire/codec.h"

struct heard {
    json_t *rows;
    uint64_t line;
};

static json_t *read_answer(const json_t *row, const struct answer_fields *fields)
{
    struct answer answer;
    struct error error;
    if (!answer_init(&answer, row, fields, &(struct puzzle_spec){0}, &error)) {
        insist(fuzz_is_clear(&error) && error_is(&error, ERROR_BAD_ROW));
        return codec_encode_error(&error);
    }
    insist(answer.text.bytes && answer.puzzle.disks >= 1 && answer.puzzle.disks <= MAX_DISKS);
    insist(answer.sized || !fields->disks);
    return json_pack("[O? o]", answer_id(row, fields), codec_encode_puzzle(&answer.puzzle));
}

static void on_row(void *context, uint64_t line, const json_t *row, const struct error *error)
{
    static const struct answer_fields fields[] = {{0}, {"a.0.b", "a.-1.n", "a.b"}};
    struct heard *heard = context;
    insist(line > heard->line);
    insist(row ? json_is_object(row) : fuzz_is_clear(error));
    heard->line = line;
    json_array_append_new(heard->rows, json_integer((json_int_t)line));
    for (size_t i = 0; i < LENGTH_OF(fields); i++)
        json_array_append_new(heard->rows,
                              row ? read_answer(row, &fields[i]) : codec_encode_error(error));
}

static json_t *read_in_pieces(struct input input, size_t piece)
{
    struct heard heard = {.rows = json_array()};
    SCOPED(json_lines) lines = {.on_row = on_row, .context = &heard};
    for (size_t at = 0; at < input.length; at += piece)
        json_lines_feed(&lines, input.bytes + at,
                        input.length - at < piece ? input.length - at : piece);
    json_lines_finish(&lines);
    return heard.rows;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = {(const char *)data, size};
    size_t piece = 1 + (size_t)input_choose(&input, 64);
    json_auto_t *whole = read_in_pieces(input, size), *pieces = read_in_pieces(input, piece);
    insist(json_equal(whole, pieces));
    return 0;
}
