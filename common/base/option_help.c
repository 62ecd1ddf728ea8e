#include "base/option_help.h"

#include <string.h>

#include "base/text.h"

enum { HELP_COLUMN = 29, HELP_WIDTH = 80 - HELP_COLUMN };

/* Breaks it between words. The cursor must be at HELP_COLUMN. */
static void print_wrapped(const char *help, FILE *out)
{
    while (strlen(help) > HELP_WIDTH) {
        const char *space = memrchr(help, ' ', HELP_WIDTH + 1);
        if (!space)
            break;
        fprintf(out, "%.*s\n%*s", (int)(space - help), help, HELP_COLUMN, "");
        help = space + 1;
    }
    fprintf(out, "%s\n", help);
}

void option_help_print(const struct option_spec *option, FILE *out)
{
    char usage[64];
    text_format(usage, sizeof usage, "--%s %s", option->name, option->value ? option->value : "");
    if (option->letter)
        fprintf(out, "  -%c, %-22s ", option->letter, usage);
    else
        fprintf(out, "      %-22s ", usage);
    print_wrapped(option->help, out);
}
