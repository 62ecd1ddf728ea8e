#include "export/icpc/solution.h"

#include "notation/writer.h"
#include "puzzle/solver.h"

struct printer {
    struct writer *writer;
    struct buffer text;
    FILE *out;
};

static bool flush(struct printer *printer)
{
    fputs(buffer_string(&printer->text), printer->out);
    printer->text.length = 0;
    return !ferror(printer->out);
}

static bool print_moves(void *context, const struct move *moves, size_t count)
{
    struct printer *printer = context;
    writer_add(printer->writer, moves, count, &printer->text);
    return flush(printer);
}

static struct writer *writer_for(const struct settings *settings, int pegs, struct error *error)
{
    struct notation notation;
    struct labels labels = {0};
    if (!notation_parse(&notation, settings->notation ? settings->notation : "arrows", pegs,
                        error) ||
        !labels_parse(&labels, settings->labels, pegs, error))
        return NULL;
    if (!notation_is_boards(&notation))
        return writer_new(&notation, &labels);
    error_set(error, ERROR_USAGE, "a package's answers are moves, and cannot be in the notation %s",
              notation.name);
    return NULL;
}

bool solution_print(const struct puzzle *puzzle, const struct settings *settings, FILE *out,
                    struct error *error)
{
    struct printer printer = {.writer = writer_for(settings, puzzle->pegs, error), .out = out};
    struct search *search = solver_search(puzzle);
    struct distance length;
    bool known = printer.writer && solver_measure(puzzle, search, &length, error);
    if (known) {
        writer_set_total(printer.writer, settings->total);
        writer_begin(printer.writer, length.moves, &printer.text);
        solver_run(puzzle, search,
                   &(struct solver_listener){.on_moves = print_moves, .context = &printer});
        writer_end(printer.writer, &printer.text);
    }
    bool printed = known && (flush(&printer) || error_from_errno(error, "cannot write the answer"));
    search_free(search);
    writer_free(printer.writer);
    buffer_deinit(&printer.text);
    return printed;
}
