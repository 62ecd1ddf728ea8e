/*
 * There are only so many different moves, so each is worded once and then copied. A NUL in the
 * kept text stands for the step, which is counted up in decimal rather than formatted.
 */
#include "notation/writer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* Copying this much at a time, even past the end, beats an exact memcpy(). */
enum { COPY_SIZE = 32 };

struct phrase {
    char *text; /* padded by COPY_SIZE */
    size_t length;
};

struct writer {
    struct notation notation;
    bool counts_steps;
    bool started;
    bool total_first, total_last;
    char total[COUNT_TEXT_SIZE];
    size_t longest; /* that any move's text can be */
    char step[COUNT_TEXT_SIZE + COPY_SIZE];
    size_t step_length;
    struct phrase phrases[MAX_DISKS + 1][MAX_PEGS][MAX_PEGS];
};

static const char list_separator[] = ", ";

struct writer *writer_new(const struct notation *notation, const struct labels *labels)
{
    struct writer *writer = memory_new(1, sizeof *writer);
    const struct template *wording = &notation->wordings[0];
    writer->notation = *notation;
    if (labels && labels->names[0][0])
        writer->notation.labels = *labels;
    writer->counts_steps = template_has(wording, SLOT_STEP) || template_has(wording, SLOT_NUMBER);
    writer->longest = strlen(wording->plain) + (size_t)wording->count * 2 * LABEL_SIZE + COPY_SIZE;
    writer->step[writer->step_length++] = '0';
    return writer;
}

void writer_free(struct writer *writer)
{
    for (int disk = 0; writer && disk <= MAX_DISKS; disk++)
        for (int pair = 0; pair < MAX_PEGS * MAX_PEGS; pair++)
            free(writer->phrases[disk][pair / MAX_PEGS][pair % MAX_PEGS].text);
    free(writer);
}

void writer_peg(const struct notation *notation, int peg, struct buffer *out)
{
    const char *name = labels_name(&notation->labels, peg);
    bool quoted = notation->form == NOTATION_LIST && name[strspn(name, "0123456789")];
    if (quoted)
        buffer_append_string(out, "\"");
    for (; *name; name++)
        buffer_printf(out, quoted && strchr("\"\\", *name) ? "\\%c" : "%c", *name);
    if (quoted)
        buffer_append_string(out, "\"");
}

static void write_wording(const struct notation *notation, struct move move, const char *step,
                          size_t step_length, struct buffer *out)
{
    const struct template *wording = &notation->wordings[0];
    for (int i = 0; i < wording->count; i++) {
        const struct template_piece *piece = &wording->pieces[i];
        if (piece->slot == SLOT_NONE)
            buffer_append(out, wording->plain + piece->start, piece->length);
        else if (piece->slot == SLOT_FROM || piece->slot == SLOT_TO)
            writer_peg(notation, piece->slot == SLOT_FROM ? move.from : move.to, out);
        else if (piece->slot == SLOT_SPARE)
            writer_peg(notation, __builtin_ctz(~(1U << move.from | 1U << move.to)), out);
        else if (piece->slot == SLOT_DISK)
            buffer_printf(out, "%d", move.disk - notation->disks_from_zero);
        else if (piece->slot == SLOT_STEP || piece->slot == SLOT_NUMBER)
            buffer_append(out, step, step_length);
    }
}

void writer_word(const struct writer *writer, struct move move, count_t step, struct buffer *out)
{
    char digits[COUNT_TEXT_SIZE];
    const char *text = count_format(step, digits);
    write_wording(&writer->notation, move, text, strlen(text), out);
}

static void compose(const struct writer *writer, struct move move, struct phrase *phrase)
{
    struct buffer text = {0};
    bool listed = writer->notation.form == NOTATION_LIST;
    if (listed)
        buffer_append_string(&text, list_separator);
    write_wording(&writer->notation, move, "", 1, &text);
    if (!listed && (text.length == 0 || text.data[text.length - 1] != '\n'))
        buffer_append_string(&text, "\n");
    memset(buffer_reserve(&text, COPY_SIZE), 0, COPY_SIZE);
    *phrase = (struct phrase){text.data, text.length};
}

static inline char *copy(char *out, const char *text, size_t length)
{
    size_t done = 0;
    do
        memcpy(out + done, text + done, COPY_SIZE);
    while ((done += COPY_SIZE) < length);
    return out + length;
}

static void count_step(struct writer *writer)
{
    size_t at = writer->step_length;
    while (at > 0 && writer->step[at - 1] == '9')
        writer->step[--at] = '0';
    if (at > 0) {
        writer->step[at - 1]++;
        return;
    }
    writer->step[0] = '1';
    writer->step[writer->step_length++] = '0';
}

static char *copy_with_step(struct writer *writer, char *out, const struct phrase *phrase)
{
    count_step(writer);
    for (const char *text = phrase->text, *end = text + phrase->length;;) {
        size_t length = strlen(text);
        out = copy(out, text, length);
        if (text + length == end)
            return out;
        out = copy(out, writer->step, writer->step_length);
        text += length + 1;
    }
}

void writer_set_total(struct writer *writer, const char *where)
{
    writer->total_first = where && strcmp(where, "first") == 0;
    writer->total_last = where && strcmp(where, "last") == 0;
}

void writer_begin(struct writer *writer, count_t total, struct buffer *out)
{
    char digits[COUNT_TEXT_SIZE];
    text_format(writer->total, sizeof writer->total, "%s", count_format(total, digits));
    if (writer->notation.form == NOTATION_COUNTED || writer->total_first)
        buffer_printf(out, "%s\n", writer->total);
    if (writer->notation.form == NOTATION_LIST)
        buffer_append_string(out, "[");
}

void writer_add(struct writer *writer, const struct move *moves, size_t count, struct buffer *out)
{
    char *start = buffer_reserve(out, count * writer->longest), *at = start;
    bool counts_steps = writer->counts_steps;
    for (size_t i = 0; i < count; i++) {
        struct phrase *phrase = &writer->phrases[moves[i].disk][moves[i].from][moves[i].to];
        if (!phrase->text)
            compose(writer, moves[i], phrase);
        at = counts_steps ? copy_with_step(writer, at, phrase)
                          : copy(at, phrase->text, phrase->length);
    }
    if (count > 0 && !writer->started && writer->notation.form == NOTATION_LIST) {
        at -= strlen(list_separator);
        memmove(start, start + strlen(list_separator), (size_t)(at - start));
    }
    writer->started |= count > 0;
    out->length += (size_t)(at - start);
}

void writer_end(const struct writer *writer, struct buffer *out)
{
    if (writer->notation.form == NOTATION_LIST)
        buffer_append_string(out, "]\n");
    if (writer->total_last)
        buffer_printf(out, "%s\n", writer->total);
}
