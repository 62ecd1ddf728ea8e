/* Chooses one reading by the shape of the text alone. No move is ever tried against the rules. */
#include "notation/infer/reading.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/boards/detect.h"
#include "notation/infer/candidate.h"
#include "notation/typed.h"
#include "text/encoding.h"

struct inference {
    struct reading *reading;
    const struct reading_input *input;
    struct sample sample;
    struct naming namings[NAMING_GUESSES];
    int naming_count;
    bool names_given;
    struct candidate best, trial;
};

bool reading_check_options(struct reader_settings *settings, const struct reader_options *options,
                           int pegs, struct error *error)
{
    *settings = (struct reader_settings){.has_notation = options->notation != NULL,
                                         .has_labels = options->labels != NULL,
                                         .strict = options->strict};
    if (options->notation && !notation_parse(&settings->notation, options->notation, pegs, error))
        return false;
    if (!labels_parse(&settings->labels, options->labels, pegs, error))
        return false;
    if (!options->labels && settings->notation.has_labels)
        settings->labels = settings->notation.labels;
    settings->has_labels |= settings->notation.has_labels;
    if (!options->encoding)
        return true;
    text_clean(settings->encoding, ENCODING_SIZE, options->encoding, strlen(options->encoding));
    struct decoder *decoder = decoder_new(settings->encoding, error);
    bool known = decoder != NULL;
    decoder_free(decoder);
    return known;
}

static void open_sample(struct inference *inference, const char *encoding)
{
    const struct reading_input *input = inference->input;
    size_t length = input->length < READING_WINDOW ? input->length : READING_WINDOW;
    char detected[ENCODING_SIZE];
    text_format(inference->reading->encoding, ENCODING_SIZE, "%s",
                encoding[0] ? encoding : encoding_detect(input->bytes, length, detected));
    struct buffer text = {0};
    decoder_read(inference->reading->encoding, input->bytes, length, &text);
    sample_init(&inference->sample, buffer_string(&text), text.length,
                input->extent == EXTENT_WHOLE && input->length <= READING_WINDOW);
    buffer_deinit(&text);
}

static size_t count_with(struct inference *inference, struct names names, struct usage *usage)
{
    inference->reading->grammar.names = names;
    return grammar_count(&inference->reading->grammar, &inference->sample, usage);
}

/* A run such as 10, 11, 12 must appear in full, for its start to be known. */
static void try_runs(struct inference *inference, struct names *best, size_t *most)
{
    enum { TRIED_NUMBERS = 12 };
    int pegs = inference->input->puzzle->pegs, tried = 0;
    struct span text = inference->sample.text;
    for (text.at += (text.end - text.at) / 2; text.at < text.end && tried < TRIED_NUMBERS;
         text.at = glyph_skip(text)) {
        uint32_t first;
        struct usage usage;
        if (glyph_number(text, &first) == text.at || first <= (uint32_t)pegs)
            continue;
        tried++;
        for (int below = 0; below < pegs && first > (uint32_t)pegs; below++, first--) {
            size_t count = count_with(inference, names_numbers(pegs, first), &usage);
            if (count > *most && usage.times[0] && usage.times[pegs - 1]) {
                *most = count;
                *best = names_numbers(pegs, first);
            }
        }
    }
}

/* Numbers start at 1 unless a 0 appears. */
static size_t settle_numbers(struct inference *inference, struct names *names)
{
    int pegs = inference->input->puzzle->pegs;
    struct usage usage;
    size_t most = count_with(inference, *names, &usage);
    size_t from_zero = count_with(inference, names_numbers(pegs, 0), &usage);
    if (usage.times[0] && from_zero >= most) {
        *names = names_numbers(pegs, 0);
        most = from_zero;
    }
    if (most == 0)
        try_runs(inference, names, &most);
    return most;
}

/* Gives each name its peg under the compiled wordings, and counts the moves that then appear. */
static size_t settle_names(struct inference *inference, const struct naming *naming,
                           struct names *names)
{
    struct usage usage;
    *names = naming->names;
    if (!naming->absolute && names->number_count)
        return settle_numbers(inference, names);
    size_t count = count_with(inference, *names, &usage);
    if (naming->absolute || count == 0)
        return count;
    mapping_settle(names, &usage, inference->input->puzzle, inference->input->start);
    return count_with(inference, *names, &usage);
}

static void follow_templates(struct inference *inference)
{
    struct reading *reading = inference->reading;
    struct names names, best = inference->namings->names;
    size_t most = 0;
    grammar_compile(&reading->grammar, &reading->notation);
    for (int i = 0; i < inference->naming_count; i++) {
        size_t count = settle_names(inference, &inference->namings[i], &names);
        if (count > most + (inference->namings[i].discovered && most)) {
            most = count;
            best = names;
        }
    }
    reading->grammar.names = best;
    reading->found = most > 0 || inference->names_given;
}

static void follow_typed(struct inference *inference)
{
    int pegs = inference->input->puzzle->pegs;
    struct grammar *grammar = &inference->reading->grammar;
    grammar_compile(grammar, &inference->reading->notation);
    struct names numbers = names_numbers(pegs, 1);
    grammar->names = names_letters(pegs);
    grammar->names.number_count = pegs;
    memcpy(grammar->names.numbers, numbers.numbers, sizeof numbers.numbers);
    inference->reading->found = true;
}

/* Returns how many typed moves the line holds, or 0 if it holds anything else. */
static size_t count_typed_in(struct span line, int pegs)
{
    struct buffer text = {0};
    glyph_append(&text, line);
    struct typed typed = {text.data, text.data + text.length};
    struct move move;
    struct error error;
    size_t count = 0;
    enum typed_result result;
    while ((result = typed_next(&typed, &move, &error)) == TYPED_MOVE &&
           (move.from < pegs || move.to < pegs) && move.from != MOVE_NO_SUCH_PEG &&
           move.to != MOVE_NO_SUCH_PEG)
        count++;
    buffer_deinit(&text);
    return result == TYPED_END ? count : 0;
}

/* Typed moves need not all look alike. But a total such as 31 is not the move 3 to 1. */
static bool is_typed(const struct inference *inference)
{
    const struct template *wording = inference->best.notation.wordings;
    if ((template_has(wording, SLOT_DISK) || template_has(wording, SLOT_STEP)) &&
        !strchr(wording->source, ':'))
        return false;
    size_t count = 0, lone_numbers = 0;
    for (size_t i = 0; i < inference->sample.line_count; i++) {
        struct span line = inference->sample.lines[i];
        size_t moves = count_typed_in(line, inference->input->puzzle->pegs);
        if (!moves)
            return false;
        count += moves;
        lone_numbers += line.at->kind == GLYPH_DIGIT && glyph_skip(line) == line.end;
    }
    return !inference->names_given && count > inference->best.moves &&
           (!lone_numbers || lone_numbers == count);
}

/* Words that never change places are just words. */
static bool is_credible(const struct candidate *candidate, const struct naming *naming)
{
    if (candidate->varied || naming->absolute || naming->names.number_count)
        return true;
    if (candidate->directed && !candidate->frozen && !naming->discovered)
        return true;
    return candidate->moves < 3 &&
           (!naming->discovered || (candidate->directed && naming->names.words->length == 1));
}

/* Other names could do no better than a directed move on nearly every one of many lines. */
static bool is_beyond_doubt(const struct candidate *candidate, const struct sample *sample)
{
    enum { MANY_LINES = 256 };
    return candidate->directed && candidate->varied && sample->line_count >= MANY_LINES &&
           candidate->moves + sample->line_count / 64 >= sample->line_count;
}

static const struct naming *try_namings(struct inference *inference)
{
    const struct naming *chosen = NULL;
    for (int i = 0;
         i < inference->naming_count && !is_beyond_doubt(&inference->best, &inference->sample);
         i++) {
        const struct naming *naming = &inference->namings[i];
        candidate_find(&inference->trial, &inference->sample, &naming->names,
                       inference->input->extent == EXTENT_PAUSED);
        /* Unusual names must explain clearly more than usual ones. */
        size_t to_beat =
            inference->best.weight + (naming->discovered ? inference->best.weight / 4 : 0);
        if (inference->trial.weight > to_beat && is_credible(&inference->trial, naming)) {
            inference->best = inference->trial;
            chosen = naming;
        }
    }
    return chosen;
}

static void find_boards(struct inference *inference, bool stacks, bool grids,
                        struct detection *detection)
{
    detect_boards(detection, &(struct detect_search){
                                 .sample = &inference->sample,
                                 .puzzle = inference->input->puzzle,
                                 .start = inference->input->start,
                                 .namings = inference->namings,
                                 .naming_count = inference->naming_count,
                                 .stacks = stacks,
                                 .grids = grids,
                             });
}

/* One board alone proves nothing. */
static void follow_boards(struct inference *inference, const struct detection *detection)
{
    struct reading *reading = inference->reading;
    struct error error;
    notation_parse(&reading->notation, layout_is_grid(&detection->layout) ? "grid" : "stacks",
                   detection->layout.pegs, &error);
    reading->layout = detection->layout;
    reading->found = detection->boards > 1;
}

static void follow_candidate(struct inference *inference, const struct naming *naming)
{
    struct reading *reading = inference->reading;
    struct names names;
    reading->notation = inference->best.notation;
    reading->counter_called_disk = inference->best.counter_called_disk;
    grammar_compile(&reading->grammar, &reading->notation);
    settle_names(inference, naming, &names);
    reading->grammar.names = names;
    reading->found = true;
}

/* Right boards must not cover for a solver that prints only some of its moves. */
static bool outweighs(const struct candidate *candidate, const struct detection *detection)
{
    return candidate->unmistakable || candidate->moves * 2 > detection->steps;
}

/* Rows of a board can pass for moves, so moves are sought in what the boards leave. */
static void infer(struct inference *inference)
{
    struct detection detection;
    struct error error;
    find_boards(inference, true, true, &detection);
    bool has_boards = detect_is_convincing(&detection);
    if (has_boards)
        detect_remove_boards(&detection, inference->input->start, &inference->sample);
    const struct naming *naming = try_namings(inference);
    if (!has_boards && is_typed(inference)) {
        notation_parse(&inference->reading->notation, "typed", inference->input->puzzle->pegs,
                       &error);
        follow_typed(inference);
    } else if (naming && (!has_boards || outweighs(&inference->best, &detection))) {
        follow_candidate(inference, naming);
    } else if (detection.boards) {
        follow_boards(inference, &detection);
    }
}

static void follow(struct inference *inference, const struct notation *notation)
{
    struct detection detection;
    inference->reading->notation = *notation;
    if (notation_is_boards(notation)) {
        find_boards(inference, notation->form == NOTATION_STACKS, notation->form == NOTATION_GRID,
                    &detection);
        follow_boards(inference, &detection);
    } else if (notation->form == NOTATION_TYPED) {
        follow_typed(inference);
    } else {
        follow_templates(inference);
    }
}

static bool is_run(const struct names *names, int pegs, uint32_t first)
{
    struct names run = names_numbers(pegs, first);
    return names->number_count && memcmp(names->numbers, run.numbers, sizeof run.numbers) == 0;
}

/* The notation spells out any names but the usual ones, and never a guess. */
static void record_names(struct reading *reading, int pegs)
{
    const struct names *names = &reading->grammar.names;
    bool usual = names->alphabet || is_run(names, pegs, 1);
    bool complete = names_to_labels(names, &reading->notation.labels, pegs);
    if (reading->notation.form == NOTATION_LIST)
        usual = is_run(names, pegs, 0);
    else if (reading->notation.form == NOTATION_COUNTED)
        usual = is_run(names, pegs, 1);
    reading->notation.has_labels = complete && !usual && !names->guessed;
}

struct reading *reading_infer(const struct reader_settings *settings,
                              const struct reading_input *input)
{
    int pegs = input->puzzle->pegs;
    struct reading *reading = memory_new(1, sizeof *reading);
    struct inference *inference = memory_new(1, sizeof *inference);
    inference->reading = reading;
    inference->input = input;
    inference->names_given = settings->has_labels;
    open_sample(inference, settings->encoding);
    if (inference->names_given)
        inference->namings[inference->naming_count++] =
            (struct naming){.names = names_from_labels(&settings->labels, pegs), .absolute = true};
    else
        inference->naming_count = naming_suggest(&inference->sample, pegs, inference->namings);

    if (settings->has_notation)
        follow(inference, &settings->notation);
    else
        infer(inference);
    if (!reading->found)
        reading->grammar = (struct grammar){0};
    record_names(reading, pegs);
    sample_restore(&inference->sample);
    known_lines_learn(&reading->known_lines, &reading->grammar, &inference->sample);
    sample_deinit(&inference->sample);
    free(inference);
    return reading;
}

struct reading *reading_learn(const struct puzzle *puzzle, const struct reader_options *options,
                              const char *bytes, size_t length, bool whole)
{
    struct reader_settings settings;
    struct error error;
    if (!reading_check_options(&settings, options, puzzle->pegs, &error))
        return NULL;
    struct reading *reading = reading_infer(
        &settings, &(struct reading_input){bytes, length, whole ? EXTENT_WHOLE : EXTENT_PART,
                                           puzzle, &puzzle->start});
    if (reading->found)
        return reading;
    reading_free(reading);
    return NULL;
}

void reading_free(struct reading *reading)
{
    free(reading);
}
