#include "gradebook/worksheet.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/datetime.h"
#include "base/memory.h"
#include "base/text.h"
#include "text/fold.h"

#define DIGITS "0123456789"
#define STATUS_SEPARATOR " - "

enum { YEAR_DIGITS = 4, MOST_NUMBERS = 6 };

/*
 * As fold_words() gives them. A name that is another month elsewhere, such as listopad, is left
 * out.
 */
static const char *const months[] = {
    "january,jan,januar,janner,janvier,enero,janeiro,gennaio,januari,gener,ocak,января",
    "february,feb,februar,fevrier,febrero,fevereiro,febbraio,februari,febrer,subat,февраля",
    "march,mar,marz,mars,marzo,marco,maart,marts,marc,maret,mart,марта",
    "april,apr,avril,abril,aprile,nisan,апреля",
    "may,mai,mayo,maio,maggio,mei,maj,maig,mayis,мая",
    "june,jun,juni,juin,junio,junho,giugno,juny,haziran,июня",
    "july,jul,juli,juillet,julio,julho,luglio,juliol,temmuz,июля",
    "august,aug,aout,agosto,augustus,augusti,agost,agustus,agustos,августа",
    "september,sep,septembre,septiembre,setembro,settembre,setembre,eylul,сентября",
    "october,oct,oktober,octobre,octubre,outubro,ottobre,ekim,октября",
    "november,nov,novembre,noviembre,novembro,kasim,ноября",
    "december,dec,dezember,decembre,diciembre,dezembro,dicembre,desembre,desember,aralik,декабря",
};

/* A time's numbers in the order written, and its month if that is a word. */
struct time_parts {
    size_t count;
    int numbers[MOST_NUMBERS];
    const char *starts[MOST_NUMBERS], *ends[MOST_NUMBERS];
    int month;
};

/* A small number with its unit. An extension's date has a year and a clock. */
static bool is_duration(const char *part)
{
    bool found = false;
    for (const char *at = part; (at = strpbrk(at, DIGITS));) {
        size_t digits = strspn(at, DIGITS);
        at += digits;
        if (digits >= YEAR_DIGITS || *at == ':')
            return false;
        found |= *at == ' ' || (unsigned char)*at >= 0x80;
    }
    return found;
}

static char *find_duration(const char *status)
{
    for (const char *at = strstr(status, STATUS_SEPARATOR); at;) {
        const char *start = at + strlen(STATUS_SEPARATOR);
        at = strstr(start, STATUS_SEPARATOR);
        char *part = memory_string(start, at ? (size_t)(at - start) : strlen(start));
        if (is_duration(part))
            return part;
        free(part);
    }
    return NULL;
}

const char *worksheet_time_text(const struct headings *book, size_t row)
{
    const char *text = headings_text(book, row, ROLE_SUBMITTED);
    return *text && strcmp(text, "-") != 0 ? text : NULL;
}

/* The status of one who handed in nothing has a duration too: by how much they are overdue. */
char *worksheet_lateness(const struct headings *book, size_t row)
{
    if (book->columns[ROLE_SUBMITTED] != HEADINGS_NONE && !worksheet_time_text(book, row))
        return NULL;
    if (book->columns[ROLE_STATUS] != HEADINGS_NONE)
        return find_duration(headings_text(book, row, ROLE_STATUS));
    char *found = NULL;
    for (size_t column = 1; !found && column < book->columns[ROLE_GRADE]; column++)
        if (book->roles[column] != ROLE_GROUP)
            found = find_duration(csv_text(&book->csv, row, column));
    return found;
}

/* 0 if the text names no month, or several. */
static int find_month(const char *text)
{
    char *words = fold_words(text), *rest = words;
    int month = 0, count = 0;
    for (const char *word; (word = strsep(&rest, " "));)
        for (size_t i = 0; i < LENGTH_OF(months); i++)
            if (text_is_listed(word, months[i], ",")) {
                month = (int)i + 1;
                count++;
            }
    free(words);
    return count == 1 ? month : 0;
}

static bool split_time(const char *text, struct time_parts *parts)
{
    *parts = (struct time_parts){.month = find_month(text)};
    for (const char *at = text; (at = strpbrk(at, DIGITS)); parts->count++) {
        if (parts->count == MOST_NUMBERS || strspn(at, DIGITS) > YEAR_DIGITS)
            return false;
        parts->starts[parts->count] = at;
        parts->numbers[parts->count] = (int)strtol(at, NULL, 10);
        parts->ends[parts->count] = at += strspn(at, DIGITS);
    }
    return true;
}

static bool is_year(const struct time_parts *parts, size_t index)
{
    return parts->ends[index] - parts->starts[index] == YEAR_DIGITS;
}

/* Not 04/10/2026, which is April in some countries and October in others. */
static bool append_date(struct buffer *out, const struct time_parts *parts)
{
    const int *numbers = parts->numbers;
    if (parts->month && is_year(parts, 0) != is_year(parts, 1))
        buffer_printf(out, "%d-%d-%d", numbers[is_year(parts, 1)], parts->month,
                      numbers[is_year(parts, 0)]);
    else if (!parts->month && is_year(parts, 0))
        buffer_printf(out, "%d-%d-%d", numbers[0], numbers[1], numbers[2]);
    else if (!parts->month && is_year(parts, 2) && *parts->ends[0] == '.')
        buffer_printf(out, "%d-%d-%d", numbers[2], numbers[1], numbers[0]);
    return out->length > 0;
}

/* A word after the clock that we do not know might mean the afternoon. */
static bool append_clock(struct buffer *out, const char *text, const struct time_parts *parts,
                         size_t first)
{
    char *after = fold_key(parts->ends[parts->count - 1]);
    bool afternoon = strcmp(after, "pm") == 0 || strstr(text, "下午") || strstr(text, "午後") ||
                     strstr(text, "오후");
    bool morning = strcmp(after, "am") == 0 || strstr(text, "上午") || strstr(text, "午前") ||
                   strstr(text, "오전");
    bool known = afternoon || morning || !*after || text_is_listed(after, "uhr,h,uur,分", ",");
    free(after);
    int hour = parts->numbers[first];
    if ((afternoon || morning) && hour <= 12)
        hour = hour % 12 + (afternoon ? 12 : 0);
    buffer_printf(out, " %d:%02d:%02d", hour, parts->numbers[first + 1],
                  parts->count > first + 2 ? parts->numbers[first + 2] : 0);
    return known;
}

static bool rewrite_time(struct buffer *out, const char *text)
{
    struct time_parts parts;
    if (!split_time(text, &parts))
        return false;
    size_t clock = parts.month ? 2 : 3;
    return (parts.count == clock + 2 || parts.count == clock + 3) && append_date(out, &parts) &&
           append_clock(out, text, &parts, clock);
}

bool worksheet_parse_time(const char *text, const char *zone, int64_t *seconds, struct error *error)
{
    SCOPED(buffer) plain = {0};
    if (!rewrite_time(&plain, text))
        return error_set(error, "ambiguous-time",
                         "cannot be sure what time '%.100s' is; download the worksheet again with "
                         "Moodle set to English, or write the time like 2027-01-15 23:59",
                         text);
    buffer_printf(&plain, " %s", zone);
    return datetime_parse(buffer_string(&plain), DATETIME_FIRST_SECOND, seconds, error);
}
