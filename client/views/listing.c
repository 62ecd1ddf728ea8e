#include "views/listing.h"

#include <inttypes.h>

#include "base/text.h"

enum { FLUSH_BYTES = 64 << 10 };

bool listing_init(struct listing *listing, const struct listing_format *format,
                  const struct puzzle *puzzle, struct error *error)
{
    *listing = (struct listing){.format = *format, .puzzle = *puzzle, .board = puzzle->start};
    struct notation notation;
    const char *usual = format->tree ? "sentences" : "arrows";
    if (!notation_parse(&notation, format->notation ? format->notation : usual, puzzle->pegs,
                        error))
        return false;
    if (notation_is_boards(&notation)) {
        listing->format.boards = true;
        listing->format.picture.style =
            notation.form == NOTATION_GRID ? PICTURE_GRID : PICTURE_STACKS;
    } else if (format->notation || !format->boards) {
        listing->writer = writer_new(&notation, &format->picture.labels);
    }
    return true;
}

void listing_deinit(struct listing *listing)
{
    writer_free(listing->writer);
    buffer_deinit(&listing->text);
}

static bool flush(struct listing *listing)
{
    fwrite(buffer_string(&listing->text), 1, listing->text.length, stdout);
    listing->text.length = 0;
    return !ferror(stdout);
}

static bool print_plain(void *context, const struct move *moves, size_t count)
{
    struct listing *listing = context;
    writer_add(listing->writer, moves, count, &listing->text);
    return listing->text.length < FLUSH_BYTES || flush(listing);
}

static bool print_json(void *context, const struct move *moves, size_t count)
{
    struct listing *listing = context;
    for (size_t i = 0; i < count; i++) {
        listing->step++;
        printf("%s{\"step\": %" PRIu64 ", \"disk\": %d, \"from\": \"%s\", \"to\": \"%s\"}",
               listing->step > 1 ? ", " : "", listing->step, moves[i].disk,
               labels_name(NULL, moves[i].from), labels_name(NULL, moves[i].to));
    }
    return !ferror(stdout);
}

static void print_board(const struct listing *listing)
{
    if (listing->step == 0)
        puts("Start");
    else
        printf("Move %" PRIu64 "\n", listing->step);
    picture_draw(&listing->format.picture, &listing->puzzle, &listing->board, stdout);
    putchar('\n');
}

static bool print_one_by_one(void *context, const struct move *moves, size_t count)
{
    struct listing *listing = context;
    for (size_t i = 0; i < count; i++) {
        listing->step++;
        board_shift(&listing->board, moves[i].from, moves[i].to);
        if (listing->writer) {
            buffer_printf(&listing->text, "%*s", 2 * listing->depth, "");
            writer_word(listing->writer, moves[i], listing->step, &listing->text);
            buffer_append_string(&listing->text, "\n");
            flush(listing);
        }
        if (listing->format.boards)
            print_board(listing);
    }
    return !ferror(stdout);
}

static void print_leg(void *context, const struct solver_call *leg)
{
    struct listing *listing = context;
    const struct labels *labels = &listing->format.picture.labels;
    int disks = leg->largest - leg->smallest + 1;
    printf("%*ssolve(%d disk%s: source %s", 2 * listing->depth++, "", disks,
           text_plural((uint64_t)disks),
           leg->source >= 0 ? labels_name(labels, leg->source) : "as they lie");
    for (unsigned spares = leg->spares; spares; spares &= spares - 1)
        printf("%s %s", spares == leg->spares ? ", spare" : " or",
               labels_name(labels, __builtin_ctz(spares)));
    printf(", target %s)\n",
           leg->target >= 0 ? labels_name(labels, leg->target) : "as in the goal");
}

static void leave_leg(void *context)
{
    ((struct listing *)context)->depth--;
}

static bool is_plain(const struct listing_format *format)
{
    return !format->json && !format->boards && !format->tree;
}

struct solver_listener listing_begin(struct listing *listing, count_t total)
{
    const struct listing_format *format = &listing->format;
    if (is_plain(format)) {
        writer_begin(listing->writer, total, &listing->text);
        return (struct solver_listener){.on_moves = print_plain, .context = listing};
    }
    if (format->json) {
        putchar('{');
        json_dumpf(format->json, stdout, JSON_EMBED);
        fputs(", \"moves\": [", stdout);
        return (struct solver_listener){.on_moves = print_json, .context = listing};
    }
    if (format->boards)
        print_board(listing);
    return (struct solver_listener){.on_moves = print_one_by_one,
                                    .enter = format->tree ? print_leg : NULL,
                                    .leave = format->tree ? leave_leg : NULL,
                                    .context = listing};
}

void listing_end(struct listing *listing)
{
    if (is_plain(&listing->format))
        writer_end(listing->writer, &listing->text);
    if (listing->format.json)
        buffer_append_string(&listing->text, "]}\n");
    flush(listing);
}
