#include "views/text/example.h"

#include "base/memory.h"
#include "exercise/plan.h"
#include "notation/writer.h"

static void write_moves(const struct notation *notation, const struct labels *labels,
                        struct buffer *out)
{
    static const struct move moves[] = {
        {.from = 0, .to = 1, .disk = 1},
        {.from = 0, .to = 2, .disk = 2},
        {.from = 1, .to = 2, .disk = 1},
    };
    struct writer *writer = writer_new(notation, labels);
    writer_begin(writer, LENGTH_OF(moves), out);
    writer_add(writer, moves, LENGTH_OF(moves), out);
    writer_end(writer, out);
    writer_free(writer);
}

bool example_write(const json_t *settings, struct buffer *out)
{
    struct plan plan;
    struct error unused;
    if (!plan_init(&plan, settings, &unused) || (!plan.reader.notation && !plan.reader.labels))
        return false;
    const char *wanted = plan.reader.notation ? plan.reader.notation : "arrows";
    int pegs = plan.puzzles[0].pegs;
    struct notation notation;
    struct labels labels = {0};
    if (!notation_parse(&notation, wanted, pegs, &unused) || notation_is_boards(&notation) ||
        !labels_parse(&labels, plan.reader.labels, pegs, &unused))
        return false;
    write_moves(&notation, &labels, out);
    return true;
}
