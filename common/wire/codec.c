#include "wire/codec.h"

#include <string.h>

#include "base/memory.h"
#include "notation/typed.h"
#include "puzzle/options.h"

static json_t *encode_count(count_t count)
{
    char digits[COUNT_TEXT_SIZE];
    return count == COUNT_UNKNOWN ? json_null() : json_string(count_format(count, digits));
}

json_t *codec_encode_puzzle(const struct puzzle *puzzle)
{
    struct puzzle_texts texts;
    struct puzzle_spec spec = puzzle_describe(puzzle, &texts);
    json_t *encoded = json_object();
    for (const struct option_spec *option = PUZZLE_OPTIONS_BUT_DISKS; option->name; option++) {
        if (option->kind == OPTION_SEED) /* the start says what came of it */
            continue;
        json_object_set_new_nocheck(
            encoded, option->name,
            option->kind == OPTION_INTEGER
                ? json_integer((json_int_t)puzzle_options_number(&spec, option))
                : json_string(puzzle_options_text(&spec, option)));
    }
    return encoded;
}

static json_t *encode_place(const struct report *report)
{
    if (!report->at_move && !report->at_line)
        return json_null();
    return json_pack("{so so}", "move", value_nullable_integer((int64_t)report->at_move), "line",
                     value_nullable_integer((int64_t)report->at_line));
}

static json_t *encode_ignored(const struct report *report)
{
    if (!report->notation[0] && !report->ignored_lines)
        return json_null();
    return json_pack("{sI so}", "lines", (json_int_t)report->ignored_lines, "sample",
                     value_nullable_text(report->ignored_sample));
}

static json_t *encode_diagnosis(const struct report *report)
{
    if (!report->diagnosis_code)
        return json_null();
    return json_pack("{ss ss so so}", "code", report->diagnosis_code, "message",
                     report->diagnosis_message, "file", value_nullable_text(report->diagnosis_file),
                     "line", value_nullable_integer(report->diagnosis_line));
}

static json_t *encode_notes(const struct report *report)
{
    json_t *notes = json_array();
    for (int i = 0; i < report->note_count; i++)
        json_array_append_new(notes, json_string(report->notes[i]));
    return notes;
}

json_t *codec_encode_review(const struct review *review)
{
    json_t *entries = json_array();
    for (enum review_code code = 0; code < REVIEW_CODE_COUNT; code++)
        if (review_has(review, code))
            json_array_append_new(entries, json_pack("{ss ss}", "code", review_code_name(code),
                                                     "message", review->messages[code]));
    return entries;
}

void codec_decode_review(const json_t *entries, struct review *review)
{
    size_t i;
    const json_t *entry;
    enum review_code code;
    json_array_foreach (entries, i, entry)
        if (review_code_from_name(value_text(entry, "code"), &code))
            review_add(review, code, "%s", value_text(entry, "message"));
}

json_t *codec_encode_report(const struct report *report)
{
    char position[POSITION_SIZE];
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"verdict", json_string(verdict_name(report->verdict))},
        {"disks", json_integer(report->puzzle.disks)},
        {"puzzle", codec_encode_puzzle(&report->puzzle)},
        {"position", json_string(board_format(&report->position, position))},
        {"moves", json_integer((json_int_t)report->moves)},
        {"optimum", encode_count(report->optimum.moves)},
        {"remaining", encode_count(report->remaining.moves)},
        {"proven", report->optimum.moves == COUNT_UNKNOWN ? json_null()
                                                          : json_boolean(report->optimum.proven)},
        {"first_wasted", value_nullable_integer((int64_t)report->first_wasted)},
        {"reason", value_nullable_text(report->reason)},
        {"rule", value_nullable_integer(report->rule)},
        {"message", value_nullable_text(report->message)},
        {"at", encode_place(report)},
        {"notation", value_nullable_text(report->notation)},
        {"ignored", encode_ignored(report)},
        {"disks_inferred", json_boolean(report->disks_inferred)},
        {"diagnosis", encode_diagnosis(report)},
        {"notes", encode_notes(report)},
        {"review", codec_encode_review(&report->review)},
        /* A session fills these in. */
        {"rejected", json_null()},
        {"undos", json_null()},
        {"hints", json_null()},
        {"revision", json_null()},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < LENGTH_OF(fields); i++)
        json_object_set_new_nocheck(object, fields[i].key, fields[i].value);
    return object;
}

json_t *codec_encode_move(struct move move)
{
    return json_pack("{si ss ss}", "disk", move.disk, "from", labels_name(NULL, move.from), "to",
                     labels_name(NULL, move.to));
}

json_t *codec_encode_excerpt(const struct move_log *log, const struct report *report)
{
    struct excerpt excerpt;
    move_log_excerpt(log, report, &excerpt);
    char moves[3 * EXCERPT_MOVES] = "", position[POSITION_SIZE], refused[TYPED_MOVE_SIZE];
    typed_format_all(excerpt.moves, excerpt.count, moves);
    bool ends_in_fault = report->verdict == VERDICT_ILLEGAL;
    return json_pack("{sI ss ss ss?}", "skipped", (json_int_t)excerpt.skipped, "position",
                     board_format(&excerpt.start, position), "moves", moves, "refused",
                     ends_in_fault ? typed_format(report->refused, refused) : NULL);
}

json_t *codec_encode_error(const struct error *error)
{
    return json_pack("{ss ss}", "code", error->code, "message", error->message);
}

bool codec_decode_puzzle(const json_t *report, struct puzzle *puzzle)
{
    const json_t *encoded = json_object_get(report, "puzzle");
    struct puzzle_spec spec = {.disks = (int)value_integer(report, "disks")};
    struct error ignored;
    for (const struct option_spec *option = PUZZLE_OPTIONS_BUT_DISKS; option->name; option++) {
        if (!puzzle_options_is_number(option))
            puzzle_options_parse(&spec, option, value_string(encoded, option->name), &ignored);
        else if (value_has(encoded, option->name) &&
                 !puzzle_options_set_number(&spec, option,
                                            (uint64_t)value_integer(encoded, option->name)))
            return false;
    }
    return json_is_object(encoded) && puzzle_init(puzzle, &spec, &ignored);
}

bool codec_decode_board(const json_t *report, struct puzzle *puzzle, struct board *position)
{
    return board_parse(position, value_text(report, "position")) &&
           codec_decode_puzzle(report, puzzle);
}

static struct typed typed_in_excerpt(const json_t *report, const char *key)
{
    const char *text = value_text(json_object_get(report, "excerpt"), key);
    return (struct typed){text, text + strlen(text)};
}

bool codec_decode_excerpt(const json_t *report, struct excerpt *excerpt)
{
    const json_t *encoded = json_object_get(report, "excerpt");
    struct typed moves = typed_in_excerpt(report, "moves");
    struct error ignored;
    excerpt->skipped = (uint64_t)value_integer(encoded, "skipped");
    excerpt->count = 0;
    while (excerpt->count < EXCERPT_MOVES &&
           typed_next(&moves, &excerpt->moves[excerpt->count], &ignored) == TYPED_MOVE)
        excerpt->count++;
    return value_has(encoded, "position") &&
           board_parse(&excerpt->start, value_text(encoded, "position"));
}

bool codec_decode_refused(const json_t *report, struct move *move)
{
    struct typed refused = typed_in_excerpt(report, "refused");
    struct error ignored;
    return typed_next(&refused, move, &ignored) == TYPED_MOVE;
}

enum verdict codec_decode_verdict(const json_t *report)
{
    return verdict_from_name(value_string(report, "verdict"));
}
