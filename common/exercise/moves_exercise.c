/* The exercise "moves": a program gets a puzzle, and prints the moves that solve it. */
#include "diagnosis/diagnosis.h"
#include "exercise/exercise.h"

enum { LEAST_OUTPUT_BYTES = 1 << 20 };

/* Moves are what a plan wants unless it asks for something else. */
static bool is_asked(const struct plan *plan)
{
    (void)plan;
    return true;
}

static void *answer_new(const struct answer_setup *answer, struct error *error)
{
    struct referee referee;
    referee_init(&referee, answer->puzzle, answer->search);
    struct transcript_setup setup = {
        .referee = &referee,
        .infer_disks = answer->infer_disks,
        .options = answer->plan->reader,
        .reading = answer->reading,
        .listener = answer->listener,
        .moves_after_fault = answer->read_all ? UINT32_MAX : diagnosis_moves_wanted(answer->puzzle),
    };
    return transcript_new(&setup, error);
}

static bool answer_feed(void *transcript, const char *bytes, size_t length)
{
    return transcript_feed(transcript, bytes, length);
}

static void answer_finish(void *transcript, struct report *report)
{
    transcript_finish(transcript, report);
}

static void answer_free(void *transcript)
{
    transcript_free(transcript);
}

/* Only the reader knows which of its options are valid, so we start one. */
static bool check(const struct plan *plan, struct error *error)
{
    struct answer_setup setup = {.plan = plan, .puzzle = &plan->puzzles[0]};
    void *answer = answer_new(&setup, error);
    bool accepted = answer != NULL;
    answer_free(answer);
    return accepted;
}

static const char *input(const struct plan *plan, const struct puzzle *puzzle)
{
    return plan_is_usual(plan, puzzle) ? "{disks}" : "{disks}\n{from}\n{to}";
}

/* Room for a solution several times too long, with a large picture after every move. */
static uint64_t output_limit(const struct puzzle *puzzle)
{
    count_t moves = distance_to_goal(puzzle, NULL, &puzzle->start).moves;
    if (puzzle->pegs > 3) /* a program may well use only three of them */
        moves = (count_t)1 << puzzle->disks;
    count_t per_move = 1024 + 64 * (count_t)puzzle->disks * (count_t)puzzle->disks;
    return (uint64_t)count_min(LEAST_OUTPUT_BYTES + count_min(moves, UINT64_MAX) * per_move,
                               INT64_MAX);
}

/* More than one chain of calls as deep as the tower, which is all that 2 to the power n takes. */
static uint64_t recursive_calls(const struct puzzle *puzzle)
{
    return (uint64_t)puzzle->disks + 1;
}

const struct exercise moves_exercise = {
    .kind = EXERCISE_MOVES,
    .is_asked = is_asked,
    .check = check,
    .input = input,
    .output_limit = output_limit,
    .recursive_calls = recursive_calls,
    .answer_new = answer_new,
    .answer_feed = answer_feed,
    .answer_finish = answer_finish,
    .answer_free = answer_free,
};
