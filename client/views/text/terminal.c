#include "views/text/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

bool terminal_has_colour(FILE *out)
{
    const char *refusal = getenv("NO_COLOR"), *kind = getenv("TERM");
    return !(refusal && refusal[0]) && !(kind && strcmp(kind, "dumb") == 0) && isatty(fileno(out));
}

void terminal_print(FILE *out, enum tone tone, const char *text)
{
    static const char *const codes[] = {
        [TONE_STRONG] = "1",  [TONE_FAINT] = "2",  [TONE_GOOD] = "1;32",
        [TONE_FAIR] = "1;33", [TONE_BAD] = "1;31",
    };
    if (tone != TONE_PLAIN && terminal_has_colour(out))
        fprintf(out, "\033[%sm%s\033[0m", codes[tone], text);
    else
        fputs(text, out);
}

void terminal_print_indented(FILE *out, const char *indent, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        fprintf(out, "%s%.*s\n", length ? indent : "", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

enum tone terminal_tone_of(enum verdict verdict)
{
    if (verdict_passes(verdict))
        return TONE_GOOD;
    return verdict_is_solved(verdict) || verdict == VERDICT_UNFINISHED ||
                   verdict == VERDICT_FIXED_SIZE || verdict == VERDICT_WRONG_METHOD
               ? TONE_FAIR
               : TONE_BAD;
}

int terminal_columns(FILE *out, int fallback)
{
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : fallback;
}

char *terminal_format_time(long long seconds, char text[TERMINAL_TIME_SIZE])
{
    struct tm local;
    if (!localtime_r(&(time_t){seconds}, &local) ||
        !strftime(text, TERMINAL_TIME_SIZE, "%Y-%m-%d %H:%M", &local))
        text[0] = '\0';
    return text;
}

void terminal_print_json(const json_t *value)
{
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    putchar('\n');
    fflush(stdout);
}

void terminal_print_warnings(const json_t *warnings)
{
    size_t i;
    const json_t *warning;
    fflush(stdout);
    json_array_foreach (warnings, i, warning)
        fprintf(stderr, "warning: %s\n", json_string_value(warning));
}
