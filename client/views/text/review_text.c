#include "views/text/review_text.h"

#include "base/memory.h"
#include "base/text.h"
#include "wire/value.h"

bool review_text_is_marked(const json_t *reviewed)
{
    return json_array_size(json_object_get(reviewed, "review")) > 0;
}

size_t review_text_count_marked(const json_t *rows)
{
    size_t i, count = 0;
    const json_t *row;
    json_array_foreach (rows, i, row)
        count += review_text_is_marked(row);
    return count;
}

bool review_text_repeats(const json_t *reviewed, const json_t *note)
{
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(reviewed, "review"), i, entry)
        if (json_equal(json_object_get(entry, "message"), note))
            return true;
    return false;
}

static struct buffer join(const json_t *reviewed, const char *key)
{
    struct buffer joined = {0};
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(reviewed, "review"), i, entry)
        buffer_printf(&joined, "%s%s", i ? " " : "", value_text(entry, key));
    return joined;
}

void review_text_add_codes(struct table *table, const json_t *reviewed)
{
    SCOPED(buffer) codes = join(reviewed, "code");
    table_add(table, "%s", buffer_string(&codes));
    table_tone(table, TONE_FAIR);
}

void review_text_add_csv(struct csv_writer *csv, const json_t *reviewed)
{
    SCOPED(buffer) codes = join(reviewed, "code"), messages = join(reviewed, "message");
    csv_writer_add_text(csv, buffer_string(&codes));
    csv_writer_add_text(csv, buffer_string(&messages));
}

static void add_reasons(struct table *table, const char *name, const json_t *reviewed)
{
    size_t i;
    const json_t *entry;
    json_array_foreach (json_object_get(reviewed, "review"), i, entry) {
        table_add(table, "%s", name);
        table_add(table, "%s", value_text(entry, "code"));
        table_tone(table, TONE_FAIR);
        table_add(table, "%s", value_text(entry, "message"));
    }
}

void review_text_print_table(const json_t *rows, const char *heading, const char *key)
{
    if (review_text_count_marked(rows) == 0)
        return;
    char headings[64];
    struct table table;
    table_init(&table, "lll", text_format(headings, sizeof headings, "%s,REVIEW,REASON", heading));
    size_t i;
    const json_t *row;
    json_array_foreach (rows, i, row)
        add_reasons(&table, value_text(row, key), row);
    table_finish(&table);
}
