/*
 * Part of console.o. A locale that this machine lacks becomes plain UTF-8. Wide text is written as
 * UTF-8 bytes, since glibc, unlike Windows, drops one kind of text after a stream has had the other.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "console.h"

#define PLAIN "C.UTF-8"

WEAK char *setlocale(int category, const char *name)
{
    char *(*real)(int, const char *) = dlsym(RTLD_NEXT, "setlocale");
    char *chosen = real(category, name);
    return chosen ? chosen : real(category, PLAIN);
}

/* std::locale is made with this. */
WEAK locale_t __newlocale(int categories, const char *name, locale_t base)
{
    locale_t made = newlocale(categories, name, base);
    return made ? made : newlocale(categories, PLAIN, base);
}

static int put_text(const wchar_t *text, FILE *stream)
{
    static locale_t plain;
    if (!plain)
        plain = newlocale(LC_CTYPE_MASK, PLAIN, NULL);
    locale_t before = uselocale(plain);
    int length = fprintf(stream, "%ls", text);
    uselocale(before);
    return length;
}

static wint_t put_letter(wchar_t letter, FILE *stream)
{
    return put_text((wchar_t[]){letter, 0}, stream) < 0 ? WEOF : (wint_t)letter;
}

int fputws(const wchar_t *, FILE *) SAME_AS(put_text);
wint_t fputwc(wchar_t, FILE *) SAME_AS(put_letter);
wint_t putwc(wchar_t, FILE *) SAME_AS(put_letter);
WEAK wint_t putwchar(wchar_t letter) { return put_letter(letter, stdout); }

static int put_formatted(FILE *stream, const wchar_t *format, va_list arguments)
{
    wchar_t *text;
    size_t length;
    FILE *memory = open_wmemstream(&text, &length);
    if (!memory)
        return -1;
    int count = vfwprintf(memory, format, arguments);
    fclose(memory);
    if (put_text(text, stream) < 0)
        count = -1;
    free(text);
    return count;
}

WEAK int fwprintf(FILE *stream, const wchar_t *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = put_formatted(stream, format, arguments);
    va_end(arguments);
    return count;
}

WEAK int wprintf(const wchar_t *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int count = put_formatted(stdout, format, arguments);
    va_end(arguments);
    return count;
}
