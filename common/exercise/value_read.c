#include "exercise/value_read.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

/* What speaks for a column as the place of an answer. Each outweighs all those after it. */
enum {
    WEIGHT_SAME_TYPE = 1 << 20,
    WEIGHT_VARIES = 1 << 16,
    WEIGHT_ALWAYS_RIGHT = 1 << 12,
    WEIGHT_NO_ECHO = 1 << 8,
    WEIGHT_RIGHT_ONCE = 1,
};

struct run {
    struct value_scan input, answers, output;
    bool is_unscored;
};

/* Runs that have as many answers, and as many values, as each other. */
struct run_table {
    const struct run **rows;
    size_t height, width, answers;
    bool echoes[MOST_VALUES], varies[MOST_VALUES];
};

bool value_read_is_numbers(const char *text)
{
    size_t count = slice_count_tokens(slice_of(text));
    return count > 0 && count <= MOST_VALUES / 2 && !text[strspn(text, "0123456789 \t\r\n")];
}

static void run_init(struct run *run, const struct value_output *output)
{
    static const struct labels letters = {0};
    struct value_scan_options options = {.labels = output->labels ? output->labels : &letters,
                                         .pegs = output->pegs ? output->pegs : MIN_PEGS,
                                         .has_position = true};
    value_scan_init(&run->answers, slice_of(output->answers), &options);
    bool has_pegs = false;
    options.has_position = false;
    for (size_t i = 0; i < run->answers.count; i++) {
        const struct value *answer = &run->answers.values[i];
        has_pegs |= answer->is_peg;
        options.has_position |= answer->is_peg && answer->text[1];
    }
    options.labels = has_pegs ? options.labels : NULL;
    value_scan_init(&run->input, slice_of(output->input), &options);
    options.wanted = run->answers.count;
    value_scan_init(&run->output, output->output, &options);
    run->is_unscored = output->is_unscored;
}

static void run_deinit(struct run *run)
{
    value_scan_deinit(&run->input);
    value_scan_deinit(&run->answers);
    value_scan_deinit(&run->output);
}

static bool is_same(const struct value *a, const struct value *b)
{
    return strcmp(a->text, b->text) == 0;
}

static const struct value *cell(const struct run_table *table, size_t row, size_t column)
{
    return &table->rows[row]->output.values[column];
}

static bool echoes(const struct run_table *table, size_t column)
{
    for (size_t given = 0; given < table->rows[0]->input.count; given++) {
        size_t row = 0;
        while (row < table->height && given < table->rows[row]->input.count &&
               is_same(cell(table, row, column), &table->rows[row]->input.values[given]))
            row++;
        if (row == table->height)
            return true;
    }
    return false;
}

/* One row is too few to show that. */
static bool is_constant(const struct run_table *table, size_t column)
{
    for (size_t row = 1; row < table->height; row++)
        if (!is_same(cell(table, row, column), cell(table, 0, column)))
            return false;
    return table->height > 1;
}

static bool are_alike(const struct run_table *table, size_t column, size_t other)
{
    for (size_t row = 0; row < table->height; row++)
        if (!is_same(cell(table, row, column), cell(table, row, other)))
            return false;
    return true;
}

static size_t count_wrong(const struct run_table *table, size_t answer, size_t column)
{
    size_t wrong = 0;
    for (size_t row = 0; row < table->height; row++)
        wrong += !table->rows[row]->is_unscored &&
                 !is_same(cell(table, row, column), &table->rows[row]->answers.values[answer]);
    return wrong;
}

static uint64_t weigh(const struct run_table *table, size_t answer, size_t column)
{
    size_t wrong = count_wrong(table, answer, column);
    bool fits = cell(table, 0, column)->is_peg == table->rows[0]->answers.values[answer].is_peg;
    return (fits ? WEIGHT_SAME_TYPE : 0U) + (table->varies[column] ? WEIGHT_VARIES : 0U) +
           (wrong ? 0U : WEIGHT_ALWAYS_RIGHT) + (table->echoes[column] ? 0U : WEIGHT_NO_ECHO) +
           (table->height - wrong) * WEIGHT_RIGHT_ONCE;
}

/* Gives the answers, in their order, the columns of the greatest weight. The later wins a tie. */
static void choose_columns(const struct run_table *table, struct value_place *place)
{
    size_t spare = table->width - table->answers;
    uint64_t *best = memory_new((table->answers + 1) * (spare + 1), sizeof *best);
    for (size_t answer = 0; answer < table->answers; answer++) {
        uint64_t *before = best + answer * (spare + 1), *with = before + spare + 1;
        for (size_t skipped = 0; skipped <= spare; skipped++) {
            with[skipped] = before[skipped] + weigh(table, answer, answer + skipped);
            if (skipped > 0 && with[skipped - 1] > with[skipped])
                with[skipped] = with[skipped - 1];
        }
    }
    for (size_t answer = table->answers, skipped = spare; answer-- > 0;) {
        const uint64_t *before = best + answer * (spare + 1), *with = before + spare + 1;
        while (with[skipped] != before[skipped] + weigh(table, answer, answer + skipped))
            skipped--;
        place->columns[answer] = (uint8_t)(answer + skipped);
    }
    free(best);
}

static bool repeats_answer(const struct run_table *table, const struct value_place *place,
                           size_t other)
{
    for (size_t i = 0; i < place->count; i++)
        if (are_alike(table, place->columns[i], other))
            return true;
    return false;
}

/* An answer that does not vary cannot be told from a constant, or from an echo of the input. */
static bool may_be_answer(const struct run_table *table, const struct value_place *place,
                          size_t other)
{
    for (size_t i = 0; i < place->count; i++)
        if (!table->varies[place->columns[i]] &&
            cell(table, 0, other)->is_peg == cell(table, 0, place->columns[i])->is_peg)
            return true;
    return table->varies[other];
}

static void find_rival(const struct run_table *table, struct value_place *place)
{
    for (size_t other = 0; other < table->width && !place->is_several; other++) {
        if (repeats_answer(table, place, other) || !may_be_answer(table, place, other))
            continue;
        place->is_several = table->varies[other] && table->height > 1;
        place->is_doubtful = !place->is_several;
        place->has_rival = place->is_several || place->always_right;
        place->rival = (uint8_t)other;
    }
}

static bool is_shaped_like(const struct run *run, const struct run *other)
{
    return run->answers.count == other->answers.count && run->output.count == other->output.count;
}

/* A scored run of the shape that most runs have, or NULL. */
static const struct run *find_typical(const struct run *runs, size_t count)
{
    const struct run *typical = NULL;
    size_t most = 1;
    for (const struct run *run = runs; run < runs + count; run++) {
        size_t alike = 0;
        for (size_t i = 0; i < count; i++)
            alike += is_shaped_like(run, &runs[i]);
        if (alike >= most && !run->is_unscored && run->answers.count > 0 &&
            run->output.count >= run->answers.count) {
            most = alike;
            typical = run;
        }
    }
    return typical;
}

/* NULL if the output is too short to have that column. */
static const struct value *value_at(const struct run *run, const struct value_place *place,
                                    size_t column)
{
    size_t index = place->from_end ? column + run->output.count - place->width : column;
    return index < run->output.count ? &run->output.values[index] : NULL;
}

static size_t count_right(const struct run *runs, size_t count, const struct value_place *place)
{
    size_t right = 0;
    for (const struct run *run = runs; run < runs + count; run++) {
        for (size_t i = 0; run->answers.count == place->count && i < place->count; i++) {
            const struct value *value = value_at(run, place, place->columns[i]);
            right += value && is_same(value, &run->answers.values[i]);
        }
    }
    return right;
}

static void learn(const struct run *runs, size_t count, struct value_place *place)
{
    const struct run *typical = find_typical(runs, count);
    *place = (struct value_place){0};
    if (!typical)
        return;
    struct run_table table = {memory_new(count, sizeof(struct run *)),
                              .width = typical->output.count, .answers = typical->answers.count};
    for (size_t i = 0; i < count; i++)
        if (is_shaped_like(typical, &runs[i]))
            table.rows[table.height++] = &runs[i];
    for (size_t column = 0; column < table.width; column++) {
        table.echoes[column] = echoes(&table, column);
        table.varies[column] = !table.echoes[column] && !is_constant(&table, column);
    }
    *place = (struct value_place){table.answers, table.width, .always_right = true};
    choose_columns(&table, place);
    for (size_t i = 0; i < place->count; i++)
        place->always_right &= !count_wrong(&table, i, place->columns[i]);
    find_rival(&table, place);
    place->is_doubtful |= table.height == 1 && table.width > table.answers;
    size_t from_start = count_right(runs, count, place);
    place->from_end = true;
    place->from_end = count_right(runs, count, place) >= from_start;
    free((void *)table.rows);
}

void value_read_learn(const struct value_output *outputs, size_t count, struct value_place *place)
{
    struct run *runs = memory_new(count + 1, sizeof *runs);
    for (size_t i = 0; i < count; i++)
        run_init(&runs[i], &outputs[i]);
    learn(runs, count, place);
    for (size_t i = 0; i < count; i++)
        run_deinit(&runs[i]);
    free(runs);
}

static void read_at(const struct run *run, const struct value_place *place,
                    struct value_reading *reading)
{
    SCOPED(buffer) found = {0};
    reading->outcome = place->count ? VALUE_RIGHT : VALUE_MISSING;
    for (size_t i = 0; i < place->count; i++) {
        const struct value *value = value_at(run, place, place->columns[i]);
        if (!value) {
            reading->outcome = VALUE_MISSING;
            return;
        }
        buffer_printf(&found, "%s%s", i ? " " : "", value->text);
        if (reading->outcome == VALUE_RIGHT && !is_same(value, &run->answers.values[i])) {
            reading->outcome = VALUE_WRONG;
            reading->line = value->line;
        }
    }
    text_clean(reading->found, sizeof reading->found, buffer_string(&found), found.length);
}

static void weigh_rival(const struct run *run, const struct value_place *place,
                        struct value_reading *reading)
{
    if (!place->has_rival || reading->outcome == VALUE_MISSING ||
        (reading->outcome == VALUE_WRONG && !place->is_several))
        return;
    const struct value *rival = value_at(run, place, place->rival);
    text_format(reading->rival, sizeof reading->rival, "%s", rival ? rival->text : "others");
    reading->outcome = place->is_several ? VALUE_SEVERAL : VALUE_UNSURE;
    reading->needs_look = place->always_right;
}

void value_read(const struct value_output *output, const struct value_place *place,
                struct value_reading *reading)
{
    struct run *run = memory_new(1, sizeof *run);
    struct value_place own;
    run_init(run, output);
    if (!place || place->count != run->answers.count) {
        learn(run, 1, &own);
        place = &own;
    }
    *reading = (struct value_reading){0};
    read_at(run, place, reading);
    weigh_rival(run, place, reading);
    run_deinit(run);
    free(run);
}
