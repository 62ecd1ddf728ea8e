#include "cli/move_line.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/typed.h"
#include "rpc/remote_session.h"

enum { LONGEST_LINE = 64 << 10 };

bool move_line_init(struct move_line *line, struct reader_options options, const json_t *session,
                    struct error *error)
{
    struct puzzle puzzle;
    struct board position;
    struct reader_settings settings;
    line->options = options;
    return remote_session_board(session, &puzzle, &position, error) &&
           setup_check_options(&settings, &options, puzzle.pegs, error);
}

void move_line_deinit(struct move_line *line)
{
    free(line->settled_notation);
    buffer_deinit(&line->text);
    buffer_deinit(&line->typed);
}

bool move_line_read(struct move_line *line, FILE *in)
{
    int byte;
    line->text.length = 0;
    line->number++;
    while ((byte = getc(in)) != EOF && byte != '\n')
        if (line->text.length <= LONGEST_LINE)
            buffer_append(&line->text, &(char){(char)byte}, 1);
    return byte != EOF || line->text.length > 0;
}

static void add_moves(void *context, const struct move *moves, const uint64_t *lines, size_t count)
{
    struct move_line *line = context;
    char typed[TYPED_MOVE_SIZE];
    (void)lines;
    for (size_t i = 0; i < count; i++)
        buffer_printf(&line->typed, "%s ", typed_format(moves[i], typed));
}

static bool refuse(struct report *report, const char *reason, const char *message)
{
    report_overrule(report, VERDICT_UNREADABLE, reason, "%s", message);
    return false;
}

static bool parse_typed(struct move_line *line, struct report *report)
{
    struct typed typed = {line->text.data, line->text.data + line->text.length};
    struct move move;
    struct error error;
    enum typed_result result;
    while ((result = typed_next(&typed, &move, &error)) == TYPED_MOVE)
        add_moves(line, &move, NULL, 1);
    return result == TYPED_END || refuse(report, "no-moves", error.message);
}

static bool parse_notation(struct move_line *line, const struct referee *referee,
                           struct report *report)
{
    struct error error;
    struct transcript_setup setup = {.referee = referee,
                                     .options = line->options,
                                     .listener = {add_moves, line},
                                     .moves_after_fault = LONGEST_LINE};
    struct transcript *transcript = transcript_new(&setup, &error);
    if (!transcript)
        return refuse(report, "no-moves", error.message);
    transcript_feed(transcript, line->text.data, line->text.length);
    transcript_finish(transcript, report);
    bool is_guess = line->typed.length > 0 && transcript_is_guessing(transcript);
    transcript_free(transcript);
    if (report->verdict == VERDICT_UNREADABLE)
        return false;
    if (is_guess)
        return refuse(report, "ambiguous",
                      "the line does not show which label is which peg: name them with --labels");
    /* By itself, a later line such as "2 1" would not show whether the pegs count from 0. */
    if (!line->settled_notation && report->verdict != VERDICT_ILLEGAL)
        line->options.notation = line->settled_notation = memory_strdup(report->notation);
    return true;
}

bool move_line_parse(struct move_line *line, const json_t *session, struct report *unreadable)
{
    struct puzzle puzzle;
    struct board position;
    struct referee referee;
    struct error error;
    *unreadable = (struct report){0};
    line->typed.length = 0;
    if (!remote_session_board(session, &puzzle, &position, &error))
        return refuse(unreadable, "no-moves", error.message);
    referee_init(&referee, &puzzle, NULL);
    referee.board = position;
    referee_report(&referee, NULL, unreadable);
    if (line->text.length > LONGEST_LINE)
        return refuse(unreadable, "no-moves", "the line is longer than 64 KiB");
    if (strspn(buffer_string(&line->text), " \t\r") == line->text.length)
        return true;
    return line->options.notation ? parse_notation(line, &referee, unreadable)
                                  : parse_typed(line, unreadable);
}
