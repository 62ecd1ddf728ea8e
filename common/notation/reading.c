/* Chooses one reading by the shape of the text alone. No move is ever tried against the rules. */
#include "notation/reading.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "notation/gallery.h"
#include "notation/survey.h"
#include "notation/typed.h"
#include "text/encoding.h"

struct study {
    struct reading *reading;
    const struct sample *sample;
    struct page page;
    struct vocabulary vocabularies[VOCABULARY_GUESSES];
    int vocabulary_count;
    bool names_given;
    struct survey best, trial;
};

bool reading_check_options(struct wishes *wishes, const struct reader_options *options, int pegs,
                           struct error *error)
{
    *wishes = (struct wishes){.has_notation = options->notation != NULL,
                              .has_labels = options->labels != NULL,
                              .strict = options->strict};
    if (options->notation && !notation_parse(&wishes->notation, options->notation, pegs, error))
        return false;
    if (!labels_parse(&wishes->labels, options->labels, pegs, error))
        return false;
    if (!options->labels && wishes->notation.has_labels)
        wishes->labels = wishes->notation.labels;
    wishes->has_labels |= wishes->notation.has_labels;
    if (!options->encoding)
        return true;
    text_clean(wishes->encoding, ENCODING_SIZE, options->encoding, strlen(options->encoding));
    struct decoder *decoder = decoder_new(wishes->encoding, error);
    bool known = decoder != NULL;
    decoder_free(decoder);
    return known;
}

static void open_page(struct study *study, const char *encoding)
{
    const struct sample *sample = study->sample;
    size_t length = sample->length < READING_WINDOW ? sample->length : READING_WINDOW;
    text_format(study->reading->encoding, ENCODING_SIZE, "%s",
                encoding[0] ? encoding : encoding_detect(sample->bytes, length));
    struct error error;
    struct decoder *decoder = decoder_new(study->reading->encoding, &error);
    const char *text = decoder ? decoder_convert(decoder, sample->bytes, &length) : sample->bytes;
    page_init(&study->page, text, length,
              sample->extent == EXTENT_WHOLE && sample->length <= READING_WINDOW);
    decoder_free(decoder);
}

static size_t count_with(struct study *study, struct names names, struct usage *usage)
{
    study->reading->grammar.names = names;
    return grammar_count(&study->reading->grammar, &study->page, usage);
}

/* A run such as 10, 11, 12 must appear in full, for its start to be known. */
static void try_runs(struct study *study, struct names *best, size_t *most)
{
    enum { TRIED_NUMBERS = 12 };
    int pegs = study->sample->puzzle->pegs, tried = 0;
    struct span text = study->page.text;
    for (text.at += (text.end - text.at) / 2; text.at < text.end && tried < TRIED_NUMBERS;
         text.at = glyph_skip(text)) {
        uint32_t first;
        struct usage usage;
        if (glyph_number(text, &first) == text.at || first <= (uint32_t)pegs)
            continue;
        tried++;
        for (int below = 0; below < pegs && first > (uint32_t)pegs; below++, first--) {
            size_t count = count_with(study, names_numbers(pegs, first), &usage);
            if (count > *most && usage.times[0] && usage.times[pegs - 1]) {
                *most = count;
                *best = names_numbers(pegs, first);
            }
        }
    }
}

/* Numbers start at 1 unless a 0 appears. */
static size_t settle_numbers(struct study *study, struct names *names)
{
    int pegs = study->sample->puzzle->pegs;
    struct usage usage;
    size_t most = count_with(study, *names, &usage);
    size_t from_zero = count_with(study, names_numbers(pegs, 0), &usage);
    if (usage.times[0] && from_zero >= most) {
        *names = names_numbers(pegs, 0);
        most = from_zero;
    }
    if (most == 0)
        try_runs(study, names, &most);
    return most;
}

/* Gives each name its peg under the compiled wordings, and counts the moves that then appear. */
static size_t settle_names(struct study *study, const struct vocabulary *vocabulary,
                           struct names *names)
{
    struct usage usage;
    *names = vocabulary->names;
    if (!vocabulary->absolute && names->number_count)
        return settle_numbers(study, names);
    size_t count = count_with(study, *names, &usage);
    if (vocabulary->absolute || count == 0)
        return count;
    mapping_settle(names, &usage, study->sample->puzzle, study->sample->start);
    return count_with(study, *names, &usage);
}

static void follow_templates(struct study *study)
{
    struct reading *reading = study->reading;
    struct names names, best = study->vocabularies->names;
    size_t most = 0;
    grammar_compile(&reading->grammar, &reading->notation);
    for (int i = 0; i < study->vocabulary_count; i++) {
        size_t count = settle_names(study, &study->vocabularies[i], &names);
        if (count > most + (study->vocabularies[i].discovered && most)) {
            most = count;
            best = names;
        }
    }
    reading->grammar.names = best;
    reading->found = most > 0 || study->names_given;
}

static void follow_typed(struct study *study)
{
    int pegs = study->sample->puzzle->pegs;
    struct grammar *grammar = &study->reading->grammar;
    grammar_compile(grammar, &study->reading->notation);
    struct names numbers = names_numbers(pegs, 1);
    grammar->names = names_letters(pegs);
    grammar->names.number_count = pegs;
    memcpy(grammar->names.numbers, numbers.numbers, sizeof numbers.numbers);
    study->reading->found = true;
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
static bool is_typed(const struct study *study)
{
    const struct template *wording = study->best.notation.wordings;
    if ((template_has(wording, SLOT_DISK) || template_has(wording, SLOT_STEP)) &&
        !strchr(wording->source, ':'))
        return false;
    size_t count = 0, lone_numbers = 0;
    for (size_t i = 0; i < study->page.line_count; i++) {
        struct span line = study->page.lines[i];
        size_t moves = count_typed_in(line, study->sample->puzzle->pegs);
        if (!moves)
            return false;
        count += moves;
        lone_numbers += line.at->kind == GLYPH_DIGIT && glyph_skip(line) == line.end;
    }
    return !study->names_given && count > study->best.moves &&
           (!lone_numbers || lone_numbers == count);
}

/* Words that never change places are just words. */
static bool is_credible(const struct survey *survey, const struct vocabulary *vocabulary)
{
    if (survey->varied || vocabulary->absolute || vocabulary->names.number_count)
        return true;
    if (survey->directed && !survey->frozen && !vocabulary->discovered)
        return true;
    return survey->moves < 3 &&
           (!vocabulary->discovered || (survey->directed && vocabulary->names.words->length == 1));
}

/* Other names could do no better than a directed move on nearly every one of many lines. */
static bool is_beyond_doubt(const struct survey *survey, const struct page *page)
{
    enum { MANY_LINES = 256 };
    return survey->directed && survey->varied && page->line_count >= MANY_LINES &&
           survey->moves + page->line_count / 64 >= page->line_count;
}

static const struct vocabulary *survey_vocabularies(struct study *study)
{
    const struct vocabulary *chosen = NULL;
    for (int i = 0; i < study->vocabulary_count && !is_beyond_doubt(&study->best, &study->page);
         i++) {
        const struct vocabulary *vocabulary = &study->vocabularies[i];
        survey_page(&study->trial, &study->page, &vocabulary->names,
                    study->sample->extent == EXTENT_PAUSED);
        /* Unusual names must explain clearly more than usual ones. */
        size_t to_beat = study->best.weight + (vocabulary->discovered ? study->best.weight / 4 : 0);
        if (study->trial.weight > to_beat && is_credible(&study->trial, vocabulary)) {
            study->best = study->trial;
            chosen = vocabulary;
        }
    }
    return chosen;
}

static void find_boards(struct study *study, bool stacks, bool grids, struct gallery *gallery)
{
    gallery_find(gallery, &(struct gallery_search){
                              .page = &study->page,
                              .puzzle = study->sample->puzzle,
                              .start = study->sample->start,
                              .vocabularies = study->vocabularies,
                              .vocabulary_count = study->vocabulary_count,
                              .stacks = stacks,
                              .grids = grids,
                          });
}

/* One board alone proves nothing. */
static void follow_boards(struct study *study, const struct gallery *gallery)
{
    struct reading *reading = study->reading;
    struct error error;
    notation_parse(&reading->notation, layout_is_grid(&gallery->layout) ? "grid" : "stacks",
                   gallery->layout.pegs, &error);
    reading->layout = gallery->layout;
    reading->found = gallery->boards > 1;
}

static void follow_survey(struct study *study, const struct vocabulary *vocabulary)
{
    struct reading *reading = study->reading;
    struct names names;
    reading->notation = study->best.notation;
    reading->counter_called_disk = study->best.counter_called_disk;
    grammar_compile(&reading->grammar, &reading->notation);
    settle_names(study, vocabulary, &names);
    reading->grammar.names = names;
    reading->found = true;
}

/* Right boards must not cover for a solver that prints only some of its moves. */
static bool outweighs(const struct survey *survey, const struct gallery *gallery)
{
    return survey->unmistakable || survey->moves * 2 > gallery->steps;
}

/* Rows of a board can pass for moves, so moves are sought in what the boards leave. */
static void infer(struct study *study)
{
    struct gallery gallery;
    struct error error;
    find_boards(study, true, true, &gallery);
    bool has_boards = gallery_is_convincing(&gallery);
    if (has_boards)
        gallery_remove(&gallery, study->sample->start, &study->page);
    const struct vocabulary *vocabulary = survey_vocabularies(study);
    if (!has_boards && is_typed(study)) {
        notation_parse(&study->reading->notation, "typed", study->sample->puzzle->pegs, &error);
        follow_typed(study);
    } else if (vocabulary && (!has_boards || outweighs(&study->best, &gallery))) {
        follow_survey(study, vocabulary);
    } else if (gallery.boards) {
        follow_boards(study, &gallery);
    }
}

static void follow(struct study *study, const struct notation *notation)
{
    struct gallery gallery;
    study->reading->notation = *notation;
    if (notation_is_boards(notation)) {
        find_boards(study, notation->form == NOTATION_STACKS, notation->form == NOTATION_GRID,
                    &gallery);
        follow_boards(study, &gallery);
    } else if (notation->form == NOTATION_TYPED) {
        follow_typed(study);
    } else {
        follow_templates(study);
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

struct reading *reading_infer(const struct wishes *wishes, const struct sample *sample)
{
    int pegs = sample->puzzle->pegs;
    struct reading *reading = memory_new(1, sizeof *reading);
    struct study *study = memory_new(1, sizeof *study);
    study->reading = reading;
    study->sample = sample;
    study->names_given = wishes->has_labels;
    open_page(study, wishes->encoding);
    if (study->names_given)
        study->vocabularies[study->vocabulary_count++] = (struct vocabulary){
            .names = names_from_labels(&wishes->labels, pegs), .absolute = true};
    else
        study->vocabulary_count = vocabulary_suggest(&study->page, pegs, study->vocabularies);

    if (wishes->has_notation)
        follow(study, &wishes->notation);
    else
        infer(study);
    if (!reading->found)
        reading->grammar = (struct grammar){0};
    record_names(reading, pegs);
    page_restore(&study->page);
    noise_learn(&reading->scenery, &reading->grammar, &study->page);
    page_deinit(&study->page);
    free(study);
    return reading;
}

struct reading *reading_learn(const struct puzzle *puzzle, const struct reader_options *options,
                              const char *bytes, size_t length, bool whole)
{
    struct wishes wishes;
    struct error error;
    if (!reading_check_options(&wishes, options, puzzle->pegs, &error))
        return NULL;
    struct reading *reading =
        reading_infer(&wishes, &(struct sample){bytes, length, whole ? EXTENT_WHOLE : EXTENT_PART,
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
