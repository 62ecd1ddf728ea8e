#include "checker/checker.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "checker/host_value.h"
#include "checker/testfile.h"
#include "text/decoder.h"

static void exit_as_failed(int number)
{
    (void)number;
    _exit(HOST_EXIT_FAILED);
}

/* HUSTOJ ends a slow checker with SIGALRM. Older ones read death by any signal as exit code 0. */
static void fail_on_signals(void)
{
    static const int fatal[] = {SIGABRT, SIGALRM, SIGBUS,  SIGFPE,  SIGILL,
                                SIGPIPE, SIGSEGV, SIGTERM, SIGXCPU, SIGXFSZ};
    for (size_t i = 0; i < LENGTH_OF(fatal); i++)
        signal(fatal[i], exit_as_failed);
}

static bool read_bytes(const char *path, size_t most, struct buffer *bytes, struct error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_from_errno(error, "cannot read %s", path);
    bytes->length = fread(buffer_reserve(bytes, most + 1), 1, most + 1, file);
    bool whole = !ferror(file) || error_from_errno(error, "cannot read %s", path);
    fclose(file);
    return whole && (bytes->length <= most ||
                     error_set(error, ERROR_USAGE, "%s is too large for a test's file", path));
}

static bool decode(struct buffer *bytes, struct buffer *text, struct error *error)
{
    bool marked = encoding_mark_length(bytes->data, bytes->length) > 0;
    decoder_read(marked ? NULL : "UTF-8", bytes->data, bytes->length, text);
    return strlen(buffer_string(text)) == text->length ||
           error_set(error, ERROR_USAGE, "a test's file is not text");
}

static bool read_text(const char *path, size_t most, struct buffer *text, struct error *error)
{
    SCOPED(buffer) bytes = {0};
    return read_bytes(path, most, &bytes, error) && decode(&bytes, text, error);
}

static enum host_verdict judge(struct checker *checker, FILE *output, const char *jurys,
                               struct error *error)
{
    const struct settings *settings = &checker->settings;
    SCOPED(buffer) text = {0};
    struct puzzle puzzle;
    if (settings->compare)
        return read_text(jurys, HOST_VALUE_MOST_BYTES, &text, error)
                   ? host_value_compare(buffer_string(&text), settings, output, &checker->report,
                                        error)
                   : HOST_VERDICT_FAILED;
    if (!read_text(checker->arguments[0], TESTFILE_MOST_BYTES, &text, error) ||
        !testfile_parse(buffer_string(&text), settings, &puzzle, error))
        return HOST_VERDICT_FAILED;
    if (settings->expect)
        return host_value_expect(buffer_string(&text), &puzzle, settings, output, &checker->report,
                                 error);
    return host_verdict_make(&puzzle, settings, output, &checker->report, error);
}

/* The solver's output is argument 1 or 2, and the jury's answer is the other. */
static enum host_verdict judge_file(struct checker *checker, int argument, struct error *error)
{
    const char *path = checker->arguments[argument];
    FILE *output = fopen(path, "rb");
    if (!output) {
        error_from_errno(error, "cannot read %s", path);
        return HOST_VERDICT_FAILED;
    }
    enum host_verdict verdict =
        judge(checker, output, checker->arguments[argument == 1 ? 2 : 1], error);
    fclose(output);
    return verdict;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static bool share_folder(const char *one, const char *other)
{
    return folder_length(one) == folder_length(other) &&
           strncmp(one, other, folder_length(one)) == 0;
}

/*
 * HUSTOJ swapped the two files in May 2026. It keeps the jury's answer beside the input, and the
 * solver's output elsewhere. Where that does not tell them apart, both must be right.
 */
static enum host_verdict judge_either(struct checker *checker, struct error *error)
{
    const char *input = checker->arguments[0], *second = checker->arguments[1],
               *third = checker->arguments[2];
    if (share_folder(input, second) != share_folder(input, third))
        return judge_file(checker, share_folder(input, second) ? 2 : 1, error);
    enum host_verdict verdict = judge_file(checker, 1, error);
    return verdict == HOST_VERDICT_ACCEPTED ? judge_file(checker, 2, error) : verdict;
}

static enum host_verdict judge_for_host(struct checker *checker, const struct host *host,
                                        struct error *error)
{
    if (!settings_check(&checker->settings, error))
        return HOST_VERDICT_FAILED;
    if (host->output == HOST_STDIN)
        return judge(checker, stdin, checker->arguments[1], error);
    if (host->output == HOST_SECOND_OR_THIRD)
        return judge_either(checker, error);
    return judge_file(checker, host->output, error);
}

static bool tell(const struct checker *checker, const struct host *host, struct error *error)
{
    char *arguments[HOST_MOST_ARGUMENTS] = {0}, text[HOST_VERDICT_TEXT_SIZE];
    for (size_t i = 0; i < checker->argument_count; i++)
        arguments[i] = checker->arguments[i];
    if (checker->verdict == HOST_VERDICT_FAILED) {
        struct error lesser;
        return host->tell(arguments, HOST_VERDICT_FAILED, error->message, &lesser);
    }
    return host->tell(arguments, checker->verdict, host_verdict_describe(&checker->report, text),
                      error) &&
           (fflush(stdout) == 0 || error_from_errno(error, "cannot write the verdict"));
}

bool checker_run(struct checker *checker, struct error *error)
{
    fail_on_signals();
    const struct host *host = host_find(checker->host, error);
    if (!host)
        return false;
    if (checker->argument_count < host->least_arguments ||
        checker->argument_count > host->most_arguments)
        return error_set(error, ERROR_USAGE, "a checker for %s takes %s", host->name, host->usage);
    checker->verdict = judge_for_host(checker, host, error);
    bool told = checker->quiet || tell(checker, host, error);
    if (!told || checker->verdict == HOST_VERDICT_FAILED)
        return false;
    checker->exit_code = host->exit_codes[checker->verdict];
    return true;
}
