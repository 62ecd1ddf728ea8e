#include <stdlib.h>
#include <string.h>

#include "cli/options.h"
#include "views/text/moves_text.h"
#include "views/text/terminal.h"
#include "wire/codec.h"

struct problem {
    struct puzzle puzzle;
    struct search *search;
    struct distance length;
    json_t *summary; /* {disks, puzzle, optimum, proven} */
};

/* The slow part, so it comes after every option has been checked. */
static bool problem_measure(struct problem *problem, struct invocation *invocation)
{
    const struct puzzle *puzzle = &problem->puzzle;
    problem->search = solver_search(puzzle);
    if (!solver_measure(puzzle, problem->search, &problem->length, &invocation->error))
        return false;
    char digits[COUNT_TEXT_SIZE];
    problem->summary = json_pack(
        "{si so ss sb}", "disks", puzzle->disks, "puzzle", codec_encode_puzzle(puzzle), "optimum",
        count_format(problem->length.moves, digits), "proven", problem->length.proven);
    if (!problem->length.proven && !invocation->json)
        fputs("hanoi: this is the best known count (Frame-Stewart); it is not proven to be the "
              "minimum\n",
              stderr);
    return true;
}

static void problem_deinit(struct problem *problem)
{
    search_free(problem->search);
    json_decref(problem->summary);
}

static int run_optimum(struct invocation *invocation)
{
    struct problem problem = {0};
    bool known = options_read_puzzle(invocation, &problem.puzzle, NULL) &&
                 problem_measure(&problem, invocation);
    if (known && invocation->json)
        terminal_print_json(problem.summary);
    else if (known)
        puts(value_text(problem.summary, "optimum"));
    problem_deinit(&problem);
    return known ? EXIT_SUCCESS : COMMAND_FAILED;
}

const struct command optimum_command = {
    .name = "optimum",
    .section = SECTION_SCRIPTS,
    .summary = "Print the fewest moves that solve a puzzle",
    .details = "For some puzzles nobody has proved that the number is the lowest. A line on\n"
               "stderr then says so. Needs no daemon.\n",
    .examples = "hanoi optimum -n 64\n"
                "hanoi optimum -n 12 --pegs 4 --allow adjacent\n",
    .options = {puzzle_options},
    .run = run_optimum,
};

struct request {
    struct moves_text_format format;
    bool iterative;
    count_t step; /* 0 for all */
};

static bool read_method(struct invocation *invocation, const struct puzzle *puzzle, bool *iterative)
{
    const char *method = invocation_value(invocation, "method");
    struct error *error = &invocation->error;
    *iterative = method && strcmp(method, "iterative") == 0;
    if (method && !*iterative && strcmp(method, "recursive") != 0)
        return error_set(error, ERROR_USAGE, "--method is recursive or iterative, not '%s'",
                         method);
    if (*iterative && !puzzle_is_classic(puzzle))
        return error_set(
            error, ERROR_USAGE,
            "--method iterative works only for one tower, three pegs and the usual rules; "
            "use --method recursive for this puzzle");
    return true;
}

static bool read_request(struct invocation *invocation, const struct puzzle *puzzle,
                         struct request *request)
{
    const char *step = invocation_value(invocation, "step");
    struct moves_text_format *format = &request->format;
    struct error *error = &invocation->error;
    format->notation = invocation_value(invocation, "notation");
    format->boards = invocation_has(invocation, "boards");
    format->tree = invocation_has(invocation, "explain");
    if (!read_method(invocation, puzzle, &request->iterative) ||
        !options_read_labels(invocation, puzzle->pegs, &format->drawing.labels) ||
        !board_text_parse_style(invocation_value(invocation, "boards"), &format->drawing.style,
                                error))
        return false;
    if (step && (!count_parse(step, &request->step) || request->step == 0))
        return error_set(error, ERROR_USAGE,
                         "--step takes the number of a move, such as 1 or 7, not '%s'", step);
    if (format->tree && (step || request->iterative || invocation->json))
        return error_set(error, ERROR_USAGE,
                         "--explain shows the whole recursion as text, so it "
                         "does not work with --step, --json or --method iterative");
    return true;
}

static void print_step(const struct moves_text *printer, const struct problem *problem,
                       count_t step)
{
    struct move move;
    struct board board;
    char digits[COUNT_TEXT_SIZE], position[POSITION_SIZE];
    solver_seek(&problem->puzzle, problem->search, step, &move, &board);
    if (printer->format.json) {
        json_object_update_new(problem->summary, codec_encode_move(move));
        json_object_update_new(problem->summary,
                               json_pack("{ss ss}", "step", count_format(step, digits), "position",
                                         board_format(&board, position)));
        terminal_print_json(problem->summary);
        return;
    }
    if (printer->writer) {
        struct buffer text = {0};
        writer_word(printer->writer, move, step, &text);
        puts(buffer_string(&text));
        buffer_deinit(&text);
    }
    printf("position: %s\n", board_format(&board, position));
    if (printer->format.boards)
        board_text_draw(&printer->format.drawing, &problem->puzzle, &board, stdout);
}

static bool print_solution(struct invocation *invocation, const struct request *request,
                           const struct problem *problem, struct moves_text *printer)
{
    if (request->step > problem->length.moves)
        return error_set(
            &invocation->error, ERROR_USAGE, "there is no move %s: the solution has only %s",
            invocation_value(invocation, "step"), value_text(problem->summary, "optimum"));
    if (request->format.tree && !solver_is_recursive(&problem->puzzle, problem->search))
        return error_set(&invocation->error, ERROR_USAGE,
                         "this puzzle is solved by search, so there is no recursion to explain");
    printer->format.json = invocation->json ? problem->summary : NULL;
    if (request->step > 0) {
        print_step(printer, problem, request->step);
        return true;
    }
    struct solver_listener listener = moves_text_begin(printer, problem->length.moves);
    if (request->iterative)
        solver_run_iterative(&problem->puzzle, &listener);
    else
        solver_run(&problem->puzzle, problem->search, &listener);
    moves_text_end(printer);
    return true;
}

static int run_solve(struct invocation *invocation)
{
    struct problem problem = {0};
    struct request request = {0};
    struct moves_text printer;
    if (!options_read_puzzle(invocation, &problem.puzzle, NULL) ||
        !read_request(invocation, &problem.puzzle, &request))
        return COMMAND_FAILED;
    if (request.step > 0 && request.format.boards && !request.format.notation)
        request.format.notation = "arrows";
    if (!moves_text_init(&printer, &request.format, &problem.puzzle, &invocation->error))
        return COMMAND_FAILED;
    bool printed = problem_measure(&problem, invocation) &&
                   print_solution(invocation, &request, &problem, &printer);
    moves_text_deinit(&printer);
    problem_deinit(&problem);
    return printed ? EXIT_SUCCESS : COMMAND_FAILED;
}

static const struct option_spec options[] = {
    {"notation", 0, "TEMPLATE",
     "how to write the moves: arrows, pairs, sentences, json, or a template such as '{from} to "
     "{to}'"},
    {"boards", 0, "STYLE", "draw each board as art, grid or stacks"},
    {"method", 0, "METHOD", "recursive or iterative; the moves are the same"},
    {"step", 0, "K", "print only move K and the position after it"},
    {"explain", 0, NULL, "show the recursion as a tree"},
    {0},
};

const struct command solve_command = {
    .name = "solve",
    .section = SECTION_SCRIPTS,
    .summary = "Print an optimal solution",
    .details = "A template may use {from}, {to}, {disk} and {step}. Needs no daemon.\n",
    .examples = "hanoi solve -n 3 --explain\n"
                "hanoi solve -n 4 --boards art --labels X,Y,Z\n"
                "hanoi solve -n 64 --step 1000000000000\n",
    .options = {puzzle_options, plan_label_options, options},
    .run = run_solve,
};
