#include "views/text/moves_text.h"

#include <inttypes.h>

#include "base/text.h"

enum { FLUSH_BYTES = 64 << 10 };

bool moves_text_init(struct moves_text *printer, const struct moves_text_format *format,
                     const struct puzzle *puzzle, struct error *error)
{
    *printer = (struct moves_text){.format = *format, .puzzle = *puzzle, .board = puzzle->start};
    struct notation notation;
    const char *usual = format->tree ? "sentences" : "arrows";
    if (!notation_parse(&notation, format->notation ? format->notation : usual, puzzle->pegs,
                        error))
        return false;
    if (notation_is_boards(&notation)) {
        printer->format.boards = true;
        printer->format.drawing.style =
            notation.form == NOTATION_GRID ? BOARD_TEXT_GRID : BOARD_TEXT_STACKS;
    } else if (format->notation || !format->boards) {
        printer->writer = writer_new(&notation, &format->drawing.labels);
    }
    return true;
}

void moves_text_deinit(struct moves_text *printer)
{
    writer_free(printer->writer);
    buffer_deinit(&printer->text);
}

static bool flush(struct moves_text *printer)
{
    fwrite(buffer_string(&printer->text), 1, printer->text.length, stdout);
    printer->text.length = 0;
    return !ferror(stdout);
}

static bool print_plain(void *context, const struct move *moves, size_t count)
{
    struct moves_text *printer = context;
    writer_add(printer->writer, moves, count, &printer->text);
    return printer->text.length < FLUSH_BYTES || flush(printer);
}

static bool print_json(void *context, const struct move *moves, size_t count)
{
    struct moves_text *printer = context;
    for (size_t i = 0; i < count; i++) {
        printer->step++;
        printf("%s{\"step\": %" PRIu64 ", \"disk\": %d, \"from\": \"%s\", \"to\": \"%s\"}",
               printer->step > 1 ? ", " : "", printer->step, moves[i].disk,
               labels_name(NULL, moves[i].from), labels_name(NULL, moves[i].to));
    }
    return !ferror(stdout);
}

static void print_board(const struct moves_text *printer)
{
    if (printer->step == 0)
        puts("Start");
    else
        printf("Move %" PRIu64 "\n", printer->step);
    board_text_draw(&printer->format.drawing, &printer->puzzle, &printer->board, stdout);
    putchar('\n');
}

static bool print_one_by_one(void *context, const struct move *moves, size_t count)
{
    struct moves_text *printer = context;
    for (size_t i = 0; i < count; i++) {
        printer->step++;
        board_shift(&printer->board, moves[i].from, moves[i].to);
        if (printer->writer) {
            buffer_printf(&printer->text, "%*s", 2 * printer->depth, "");
            writer_word(printer->writer, moves[i], printer->step, &printer->text);
            buffer_append_string(&printer->text, "\n");
            flush(printer);
        }
        if (printer->format.boards)
            print_board(printer);
    }
    return !ferror(stdout);
}

static void enter_call(void *context, const struct solver_call *call)
{
    struct moves_text *printer = context;
    const struct labels *labels = &printer->format.drawing.labels;
    int disks = call->largest - call->smallest + 1;
    printf("%*ssolve(%d disk%s: source %s", 2 * printer->depth++, "", disks,
           text_plural((uint64_t)disks),
           call->source >= 0 ? labels_name(labels, call->source) : "where they are now");
    for (unsigned spares = call->spares; spares; spares &= spares - 1)
        printf("%s %s", spares == call->spares ? ", spare" : " or",
               labels_name(labels, __builtin_ctz(spares)));
    printf(", target %s)\n",
           call->target >= 0 ? labels_name(labels, call->target) : "as in the goal");
}

static void leave_call(void *context)
{
    ((struct moves_text *)context)->depth--;
}

static bool is_plain(const struct moves_text_format *format)
{
    return !format->json && !format->boards && !format->tree;
}

struct solver_listener moves_text_begin(struct moves_text *printer, count_t total)
{
    const struct moves_text_format *format = &printer->format;
    if (is_plain(format)) {
        writer_begin(printer->writer, total, &printer->text);
        return (struct solver_listener){.on_moves = print_plain, .context = printer};
    }
    if (format->json) {
        putchar('{');
        json_dumpf(format->json, stdout, JSON_EMBED);
        fputs(", \"moves\": [", stdout);
        return (struct solver_listener){.on_moves = print_json, .context = printer};
    }
    if (format->boards)
        print_board(printer);
    return (struct solver_listener){.on_moves = print_one_by_one,
                                    .enter = format->tree ? enter_call : NULL,
                                    .leave = format->tree ? leave_call : NULL,
                                    .context = printer};
}

void moves_text_end(struct moves_text *printer)
{
    if (is_plain(&printer->format))
        writer_end(printer->writer, &printer->text);
    if (printer->format.json)
        buffer_append_string(&printer->text, "]}\n");
    flush(printer);
}
