/* Chooses one reading by the shape of the text alone. No move is ever tried against the rules. */
#include "notation/infer/reading.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "notation/boards/detect.h"
#include "notation/infer/candidate.h"
#include "notation/typed.h"
#include "notation/weights.h"

static const struct reader_rule by_notation = {"notation", "as --notation says", EVIDENCE_STATED};
static const struct reader_rule by_labels = {"labels", "the names were given", EVIDENCE_STATED};
static const struct reader_rule by_typing = {"typed", "written as a person types moves",
                                             EVIDENCE_STATED};
static const struct reader_rule by_boards = {"boards", "each is the difference between two boards",
                                             EVIDENCE_NONE};

enum { SIDE_BOARD_LINES = 150 }; /* enough to find how boards beside moves are drawn */

struct inference {
    struct reading *reading;
    const struct reading_input *input;
    struct sample sample;
    struct naming namings[NAMING_GUESSES];
    int naming_count;
    bool names_given;
    struct candidate best, trial;
};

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
    naming_assign_pegs(names, &usage, inference->input->puzzle, inference->input->start);
    naming_refuse_unfilled(names);
    return count_with(inference, *names, &usage);
}

/* For a notation that was not inferred: one rule gives every role. */
static void state_roles(struct reading *reading, const struct reader_rule *rule)
{
    reading->rule = rule;
    for (int i = 0; i < reading->notation.wording_count; i++)
        reading->roles[i] = (struct roles){
            .direction = rule,
            .disk = template_has(&reading->notation.wordings[i], SLOT_DISK) ? rule : NULL};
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
    state_roles(reading, &by_notation);
    reading->grammar.names = best;
    reading->found = most > 0 || inference->names_given;
}

/* As in "1 C, 2 B, 1 B": every move has a number in one place, and a letter in the other. */
static bool alternates_numbers_and_letters(struct span text)
{
    size_t count = 0;
    enum glyph_kind last = GLYPH_SYMBOL;
    for (; text.at < text.end; text.at++) {
        if (text.at->kind == GLYPH_SYMBOL)
            continue;
        if (text.at->kind == last)
            return false;
        last = text.at->kind;
        count++;
    }
    return count / 2 >= FEW_MOVES;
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
    state_roles(inference->reading, &by_typing);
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

/* A count such as 63 or 31 could not be a first move. */
static bool is_count(const struct inference *inference)
{
    struct span text = inference->sample.text;
    uint32_t from = text.at->fold - '1', to = text.end[-1].fold - '1';
    uint32_t pegs = (uint32_t)inference->input->puzzle->pegs;
    return from >= pegs || to >= pegs || !inference->input->start->pegs[from];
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
    if (lone_numbers == 1 && is_count(inference))
        return false;
    return !inference->names_given && count > inference->best.moves &&
           (!lone_numbers || lone_numbers == count);
}

/* Words that never change places are not the names of pegs. */
static bool is_credible(const struct candidate *candidate, const struct naming *naming)
{
    if (candidate->varied || naming->absolute || naming->names.number_count)
        return true;
    if (candidate->directed && !candidate->frozen && !naming->discovered)
        return true;
    return candidate->moves < FEW_MOVES &&
           (!naming->discovered || (candidate->directed && naming->names.words->length == 1));
}

/* Other names could do no better than a directed move on nearly every one of many lines. */
static bool is_beyond_doubt(const struct candidate *candidate, const struct sample *sample)
{
    return candidate->directed && candidate->varied && sample->line_count >= MANY_LINES &&
           candidate->moves + share_of(sample->line_count, SHARE_UNEXPLAINED_LINES) >=
               sample->line_count;
}

/* With several disks, one line that names two pegs is a title beside a list in other names. */
static size_t weight_against(const struct candidate *candidate, const struct candidate *rival,
                             const struct reading_input *input)
{
    bool is_title = candidate->moves == 1 && candidate->directed && rival->varied &&
                    rival->moves >= FEW_MOVES && !input->infer_disks && input->puzzle->disks > 1;
    return is_title ? candidate->weight / WEIGHT_DIRECTED : candidate->weight;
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
        size_t weight = weight_against(&inference->trial, &inference->best, inference->input);
        size_t to_beat = weight_against(&inference->best, &inference->trial, inference->input);
        /* Unusual names must explain clearly more than usual ones. */
        if (naming->discovered)
            to_beat = share_of(to_beat, SHARE_UNUSUAL_NAMES_WIN);
        if (weight > to_beat && is_credible(&inference->trial, naming)) {
            inference->best = inference->trial;
            chosen = naming;
        }
    }
    return chosen;
}

static void find_boards(struct inference *inference, struct detect_search search,
                        struct detection *detection)
{
    search.sample = &inference->sample;
    search.puzzle = inference->input->puzzle;
    search.start = inference->input->start;
    search.namings = inference->namings;
    search.naming_count = inference->naming_count;
    detect_boards(detection, &search);
}

/* One board alone proves nothing. */
static void follow_boards(struct inference *inference, const struct detection *detection)
{
    struct reading *reading = inference->reading;
    struct error error;
    notation_parse(&reading->notation, layout_is_grid(&detection->layout) ? "grid" : "stacks",
                   detection->layout.pegs, &error);
    reading->rule = &by_boards;
    reading->layout = detection->layout;
    reading->found = detection->boards > 1;
}

/* False if more of the text must come first. */
static bool settle_numbering(struct inference *inference)
{
    static const struct reader_rule from_two = {
        "from-two", "the numbers start at 2, and only the size could tell why", EVIDENCE_GUESSED};
    const struct reading_input *input = inference->input;
    struct reading *reading = inference->reading;
    enum numbering_kind kind = numbering_choose(
        &inference->best.numbering, (struct numbering_context){
                                        .disks = input->infer_disks ? 0 : input->puzzle->disks,
                                        .from_tower = board_tower_peg(input->start) >= 0,
                                        .is_whole = inference->sample.is_whole,
                                    });
    reading->notation.disks_from_zero = kind == NUMBERING_FROM_ZERO;
    reading->notation.disks_any = kind == NUMBERING_ANY;
    if (kind == NUMBERING_FROM_TWO)
        reading->roles->disk = &from_two;
    return kind != NUMBERING_UNKNOWN || input->extent != EXTENT_PAUSED;
}

static void follow_candidate(struct inference *inference, const struct naming *naming)
{
    struct reading *reading = inference->reading;
    struct names names;
    reading->notation = inference->best.notation;
    reading->rule = inference->best.rule;
    memcpy(reading->roles, inference->best.roles, sizeof reading->roles);
    reading->found = settle_numbering(inference);
    grammar_compile(&reading->grammar, &reading->notation);
    settle_names(inference, naming, &names);
    if (inference->best.has_odd_pegs && !naming->absolute)
        memcpy(names.numbers, inference->best.peg_numbers, sizeof names.numbers);
    reading->grammar.names = names;
}

/* Right boards must not cover for a solver that prints only some of its moves. */
static bool outweighs(const struct candidate *candidate, const struct detection *detection)
{
    return candidate->unmistakable ||
           share_is_passed(candidate->moves, detection->steps, SHARE_MOVES_OF_STEPS);
}

/* Rows of a board can pass for moves, so moves are sought in what the boards leave. */
static void infer(struct inference *inference)
{
    struct detection detection;
    struct error error;
    find_boards(inference, (struct detect_search){.stacks = true, .grids = true}, &detection);
    bool has_boards = detect_is_convincing(&detection);
    if (has_boards)
        detect_remove_boards(&detection, inference->input->start, &inference->sample);
    const struct naming *naming = try_namings(inference);
    if (!has_boards && is_typed(inference)) {
        notation_parse(&inference->reading->notation, "typed", inference->input->puzzle->pegs,
                       &error);
        follow_typed(inference);
        inference->reading->roles->peg_may_be_disk =
            alternates_numbers_and_letters(inference->sample.text);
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
        find_boards(inference,
                    (struct detect_search){.stacks = notation->form == NOTATION_STACKS,
                                           .grids = notation->form == NOTATION_GRID},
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
    reading->notation.has_labels = complete && !usual && !names_are_guessed(names);
}

static void take_labels(struct inference *inference, const struct labels *labels)
{
    struct names names = names_from_labels(labels, inference->input->puzzle->pegs);
    names.rule = &by_labels;
    inference->namings[inference->naming_count++] =
        (struct naming){.names = names, .absolute = true};
}

/* What is left of a line without its move. A board may well hold two bare numbers. */
static struct span without_move(const struct grammar *grammar, struct span line)
{
    struct match match;
    const struct pattern *pattern = grammar_find(grammar, line, &match);
    if (pattern && (pattern->plain_count || grammar_fills(grammar, line)))
        line.at = match.text.end;
    return line;
}

/* Leaves the sample with only the text beside the moves. */
static void find_side_boards(struct inference *inference)
{
    struct reading *reading = inference->reading;
    struct sample *sample = &inference->sample;
    struct detection detection = {0};
    size_t kept = 0;
    for (size_t i = 0; i < sample->line_count && kept < SIDE_BOARD_LINES; i++) {
        struct span rest = without_move(&reading->grammar, sample->lines[i]);
        if (rest.at == sample->lines[i].at || !glyph_only_symbols(rest))
            sample->lines[kept++] = rest;
    }
    sample->line_count = kept;
    if (kept)
        find_boards(inference,
                    (struct detect_search){.stacks = true, .grids = true, .beside_moves = true},
                    &detection);
    reading->has_side_boards = detect_is_convincing_beside_moves(&detection);
    reading->layout = detection.layout;
}

static void learn_other_text(struct inference *inference)
{
    struct reading *reading = inference->reading;
    sample_restore(&inference->sample);
    known_lines_learn(&reading->known_lines, &reading->grammar, &inference->sample);
    titles_learn(&reading->titles, &reading->grammar, &reading->known_lines, &inference->sample,
                 inference->input->puzzle);
    if (reading->grammar.count && !reading->grammar.spans_lines)
        find_side_boards(inference);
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
    sample_init(&inference->sample, input->text, input->length, input->extent == EXTENT_WHOLE);
    if (inference->names_given)
        take_labels(inference, &settings->labels);
    else
        inference->naming_count = naming_suggest(&inference->sample, pegs, inference->namings);

    if (settings->has_notation)
        follow(inference, &settings->notation);
    else
        infer(inference);
    if (!reading->found)
        reading->grammar = (struct grammar){0};
    record_names(reading, pegs);
    learn_other_text(inference);
    sample_deinit(&inference->sample);
    free(inference);
    return reading;
}

void reading_explain(const struct reading *reading, struct explanation *explanation)
{
    if (!reading->found)
        return;
    explanation_add(explanation, "moves", 0, reading->rule);
    for (int i = 0; i < reading->notation.wording_count; i++)
        explanation_add(explanation, "direction", 0, reading->roles[i].direction);
    for (int i = 0; i < reading->notation.wording_count; i++)
        explanation_add(explanation, "disk", 0,
                        reading->roles[i].disk ? reading->roles[i].disk
                                               : reading->roles[i].unchecked);
    explanation_add(explanation, "pegs", 0, reading->roles->columns);
    explanation_add(explanation, "pegs", 0,
                    reading->grammar.count ? reading->grammar.names.rule
                                           : reading->layout.names.rule);
}

bool reading_guesses_disks(const struct reading *reading)
{
    for (int i = 0; i < reading->notation.wording_count; i++)
        if (reading->roles[i].disk && reading->roles[i].disk->evidence == EVIDENCE_GUESSED)
            return true;
    return false;
}
