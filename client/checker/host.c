#include "checker/host.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/escape.h"
#include "base/memory.h"
#include "base/text.h"

static bool write_line(const char *path, const char *line, struct error *error)
{
    FILE *file = fopen(path, "w");
    bool written = file && fprintf(file, "%s\n", line) >= 0;
    return (file && fclose(file) == 0 && written) ||
           error_from_errno(error, "cannot write %s", path);
}

static bool write_appes(const char *path, enum host_verdict verdict, const char *message,
                        struct error *error)
{
    static const char *const outcomes[] = {"accepted", "wrong-answer", "presentation-error",
                                           "fail"};
    struct buffer xml = {0};
    buffer_printf(&xml, "<?xml version=\"1.0\"?><result outcome = \"%s\">", outcomes[verdict]);
    escape_xml(&xml, message, ESCAPE_ASCII_ELEMENT);
    buffer_append_string(&xml, "</result>");
    bool written = write_line(path, buffer_string(&xml), error);
    buffer_deinit(&xml);
    return written;
}

static bool tell_stderr(char *const *arguments, enum host_verdict verdict, const char *message,
                        struct error *error)
{
    (void)arguments, (void)error;
    if (verdict != HOST_VERDICT_FAILED)
        fprintf(stderr, "%s\n", message);
    return true;
}

static bool tell_testlib(char *const *arguments, enum host_verdict verdict, const char *message,
                         struct error *error)
{
    const char *report = arguments[3], *mode = arguments[4];
    if (!report)
        return tell_stderr(arguments, verdict, message, error);
    if (!mode)
        return write_line(report, message, error);
    if (strcasecmp(mode, "-appes") != 0)
        return error_set(error, ERROR_USAGE, "only -appes may follow the report, not '%s'", mode);
    return write_appes(report, verdict, message, error);
}

static bool write_feedback(const char *folder, const char *name, const char *line,
                           struct error *error)
{
    char *path = memory_printf("%s/%s", folder, name);
    bool written = write_line(path, line, error);
    free(path);
    return written;
}

/* The team gets only the verdict, the first word: the rest would give away a secret test. */
static bool tell_icpc(char *const *arguments, enum host_verdict verdict, const char *message,
                      struct error *error)
{
    char word[32];
    text_format(word, sizeof word, "%.*s", (int)strcspn(message, " :"), message);
    bool rejected = verdict == HOST_VERDICT_WRONG || verdict == HOST_VERDICT_MALFORMED;
    return write_feedback(arguments[2], "judgemessage.txt", message, error) &&
           (!rejected || write_feedback(arguments[2], "teammessage.txt", word, error));
}

/* CMS takes a message with any of U+007F to U+00BF for the checker's failure. */
static bool tell_cms(char *const *arguments, enum host_verdict verdict, const char *message,
                     struct error *error)
{
    (void)arguments, (void)error;
    if (verdict == HOST_VERDICT_FAILED)
        return true;
    puts(verdict == HOST_VERDICT_ACCEPTED ? "1.0" : "0.0");
    for (; *message; message++)
        fputc(*message == '\xC2' && *++message ? '?' : *message, stderr);
    fputc('\n', stderr);
    return true;
}

static bool tell_dmoj(char *const *arguments, enum host_verdict verdict, const char *message,
                      struct error *error)
{
    (void)arguments, (void)error;
    if (verdict != HOST_VERDICT_FAILED)
        puts(message);
    return true;
}

static const struct host hosts[] = {
    {"testlib", "IN OUT ANS [REPORT [-appes]]", 3, 5, 1, {0, 1, 2}, tell_testlib},
    {"icpc", "IN ANS FEEDBACKDIR < OUT", 3, 3, HOST_STDIN, {42, 43, 43}, tell_icpc},
    {"cms", "IN ANS OUT [KIND]", 3, 4, 2, {0, 0, 0}, tell_cms},
    {"dmoj", "IN OUT ANS", 3, 3, 1, {0, 1, 1}, tell_dmoj},
    {"hustoj", "IN ANS OUT", 3, 3, 2, {0, 1, 1}, tell_stderr},
    {"tpj", "IN OUT ANS, or IN ANS OUT", 3, 5, HOST_SECOND_OR_THIRD, {0, 1, 2}, tell_testlib},
};

const struct host *host_find(const char *name, struct error *error)
{
    for (size_t i = 0; i < LENGTH_OF(hosts); i++)
        if (strcmp(hosts[i].name, name) == 0)
            return &hosts[i];
    error_set(error, ERROR_USAGE, "the host is testlib, icpc, cms, dmoj, hustoj or tpj, not '%s'",
              name);
    return NULL;
}

static const char *after_last(const char *text, char separator)
{
    const char *found = strrchr(text, separator);
    return found ? found + 1 : text;
}

const char *host_recognise(const char *program, char *const *arguments, size_t count)
{
    const char *name = after_last(program, '/');
    for (size_t i = 0; i < LENGTH_OF(hosts); i++)
        if (strcmp(after_last(name, '-'), hosts[i].name) == 0)
            return hosts[i].name;
    if (strcmp(name, "spj") == 0)
        return "hustoj";
    /* Others use this name too, and would take CMS's exit code 0 for "accepted". */
    bool cms = strcmp(name, "checker") == 0 && count > 1 &&
               strcmp(after_last(arguments[1], '/'), "correct_output.txt") == 0;
    return cms ? "cms" : NULL;
}
