/* Each answer is judged, shown and counted, and then forgotten, so that any number of them fit. */
#include "commands/check_many.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "answers/accuracy.h"
#include "answers/json_lines.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/options.h"
#include "commands/check_text.h"
#include "views/html/html.h"
#include "views/text/answers_text.h"
#include "views/text/progress.h"
#include "views/text/terminal.h"
#include "wire/codec.h"
#include "wire/fields.h"

struct check_many {
    struct invocation *invocation;
    struct puzzle_spec defaults;
    struct answer_fields fields;
    struct check_text *check;
    const char *path; /* of the file that is being read */

    struct accuracy accuracy;
    struct csv_writer csv;
    struct answers_html page;
    struct progress progress;
    int exit_code;
};

static void check_many_deinit(struct check_many *many)
{
    check_text_free(many->check);
    accuracy_deinit(&many->accuracy);
    answers_html_deinit(&many->page);
}

static bool has(const struct check_many *many, const char *option)
{
    return invocation_has(many->invocation, option);
}

static bool has_several_files(const struct check_many *many)
{
    return many->invocation->argument_count > 1;
}

/* Not terminal_print_json(), which would round an id that is a fraction. */
static void print_json(const json_t *row)
{
    char *text = json_dumps(row, 0);
    puts(text);
    free(text);
}

static void print_row(struct check_many *many, const json_t *row)
{
    bool with_path = has_several_files(many);
    if (many->invocation->json) {
        print_json(row);
    } else if (has(many, "csv")) {
        answers_text_add_csv(&many->csv, row);
        csv_writer_limit_memory(&many->csv);
    } else if (value_has(row, "error")) {
        answers_text_print_error(stdout, row, with_path);
    } else {
        answers_text_print_row(row, with_path);
        check_text_print_explanation(row);
    }
    fflush(stdout);
}

/* `line` is 0 for a whole file. Takes over `report`; if that is NULL, `error` says why. */
static void add_row(struct check_many *many, uint64_t line, json_t *id, json_t *report,
                    const struct error *error)
{
    json_auto_t *row =
        json_pack("{sO? so so}", "id", id, "path", value_clean_text(many->path, strlen(many->path)),
                  "line", value_nullable_integer((int64_t)line));
    json_object_update_new(row,
                           report ? report : json_pack("{so}", "error", codec_encode_error(error)));
    many->accuracy.errors += !report;
    many->exit_code =
        verdict_combine_exit_codes(many->exit_code, verdict_exit_code(codec_decode_verdict(row)));
    if (has(many, "html"))
        answers_html_keep(&many->page, row, has_several_files(many));
    if (!has(many, "summary")) {
        print_row(many, row);
    } else if (!report) {
        progress_clear(&many->progress);
        answers_text_print_error(stderr, row, has_several_files(many));
    }
    progress_add(&many->progress, 1);
}

static json_t *judge(struct check_many *many, const struct answer *answer, struct error *error)
{
    json_t *report = check_text_judge(many->check, answer, many->path, error);
    if (report)
        accuracy_add(&many->accuracy, &many->check->report, answer->sized);
    return report;
}

static void on_row(void *context, uint64_t line, const json_t *row, const struct error *refusal)
{
    struct check_many *many = context;
    struct answer answer;
    struct error error;
    json_t *report = row && answer_init(&answer, row, &many->fields, &many->defaults, &error)
                         ? judge(many, &answer, &error)
                         : NULL;
    if (row && !report) /* the options suit other rows, or they would have been refused */
        text_format(error.code, sizeof error.code, ERROR_BAD_ROW);
    add_row(many, line, answer_id(row, &many->fields), report, row ? &error : refusal);
}

static void judge_rows(struct check_many *many)
{
    SCOPED(json_lines) lines = {.on_row = on_row, .context = many};
    struct error error;
    bool is_stdin = strcmp(many->path, "-") == 0;
    int fd = is_stdin ? STDIN_FILENO : open(many->path, O_RDONLY | O_CLOEXEC);
    bool read = fd < 0 ? error_from_errno(&error, "cannot read the file")
                       : json_lines_read(&lines, fd, invocation_value(many->invocation, "encoding"),
                                         &error);
    if (read && lines.rows == 0)
        read = error_set(&error, "no-rows", "there are no rows");
    if (!read)
        add_row(many, 0, NULL, NULL, &error);
    if (fd >= 0 && !is_stdin)
        close(fd);
}

static void judge_file(struct check_many *many)
{
    struct answer answer = {.sized = puzzle_spec_has_size(&many->defaults)};
    struct error error;
    json_t *report =
        puzzle_init(&answer.puzzle, &many->defaults, &error) ? judge(many, &answer, &error) : NULL;
    add_row(many, 0, NULL, report, &error);
}

static bool options_suit(const struct check_many *many, const struct puzzle_spec *spec,
                         struct error *error)
{
    struct puzzle puzzle;
    struct reader_options options = options_read_reader(many->invocation);
    return puzzle_init(&puzzle, spec, error) &&
           check_text_check_options(&options, &puzzle,
                                    has(many, "jsonl") || puzzle_spec_has_size(spec), error);
}

/* A mistake is told once, not for each answer. But rows may bring the pegs that `--to E` needs. */
static bool check_options(struct check_many *many)
{
    if (options_suit(many, &many->defaults, &many->invocation->error))
        return true;
    if (!has(many, "jsonl") || many->defaults.pegs)
        return false;
    struct error unused;
    struct puzzle_spec spec = many->defaults;
    for (spec.pegs = MIN_PEGS + 1; spec.pegs <= MAX_PEGS; spec.pegs++)
        if (options_suit(many, &spec, &unused))
            return true;
    return false;
}

static bool read_options(struct check_many *many)
{
    struct invocation *invocation = many->invocation;
    const char *page = invocation_value(invocation, "html");
    if (!invocation_check_not_both(invocation, "json", "csv"))
        return false;
    many->fields = (struct answer_fields){.text = invocation_value(invocation, "text-field"),
                                          .disks = invocation_value(invocation, "disks-field"),
                                          .id = invocation_value(invocation, "id-field")};
    many->check = check_text_new(invocation);
    if (has(many, "jsonl")) /* --encoding is the file's, and a row's text is decoded already */
        many->check->options.encoding = "UTF-8";
    return options_read_spec(invocation, &many->defaults) && check_options(many) &&
           (!page || output_file_check(page, &html_page, &invocation->error));
}

/* Otherwise glibc gives the reader's memory back after each text, which halves the speed. */
static void keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

static void judge_all(struct check_many *many)
{
    const struct invocation *invocation = many->invocation;
    bool has_rows = has(many, "jsonl");
    progress_init(&many->progress, "judging", PROGRESS_ITEMS,
                  has_rows ? 0 : invocation->argument_count);
    many->progress.enabled &= has(many, "summary") || has(many, "csv");
    if (has(many, "csv") && !has(many, "summary"))
        answers_text_begin_csv(&many->csv);
    for (size_t i = 0; i == 0 || i < invocation->argument_count; i++) {
        many->path = invocation->argument_count ? invocation->arguments[i] : "-";
        (has_rows ? judge_rows : judge_file)(many);
    }
    progress_clear(&many->progress);
}

static void print_summary(const struct check_many *many, const json_t *summary)
{
    if (many->invocation->json)
        terminal_print_json(summary);
    else if (has(many, "csv"))
        answers_text_print_summary_csv(summary);
    else
        answers_text_print_summary(summary);
}

static bool print_ending(struct check_many *many, const json_t *summary)
{
    if (has(many, "summary")) {
        print_summary(many, summary);
    } else if (has(many, "csv")) {
        return csv_writer_finish(&many->csv) ||
               error_from_errno(&many->invocation->error,
                                "cannot keep the rows in a temporary file");
    } else if (!many->invocation->json) {
        putchar('\n');
        answers_text_print_summary(summary);
    }
    return true;
}

int check_many_run(struct invocation *invocation)
{
    SCOPED(check_many) many = {.invocation = invocation};
    if (!read_options(&many))
        return COMMAND_FAILED;
    keep_freed_memory();
    judge_all(&many);
    json_auto_t *summary = accuracy_encode(&many.accuracy);
    const char *page = invocation_value(invocation, "html");
    const char *title =
        has_several_files(&many) || strcmp(many.path, "-") == 0 ? "Answers" : many.path;
    bool written =
        print_ending(&many, summary) &&
        (!page || html_write_answers(page, title, summary, &many.page, &invocation->error));
    return written ? many.exit_code : COMMAND_FAILED;
}
