#include "assignment/datetime.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "base/memory.h"
#include "wire/value.h"

#define ZONE_DIRECTORY "/usr/share/zoneinfo/"

static bool take_digits(const char **at, size_t least, size_t most, int *number)
{
    size_t length = strspn(*at, "0123456789"), taken = length < most ? length : most;
    *number = 0;
    for (size_t i = 0; i < taken; i++)
        *number = *number * 10 + *(*at)++ - '0';
    return taken >= least;
}

static bool take_word(const char **at, const char *word)
{
    bool found = strncasecmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

/* Not 01/02/2027, which is January in some countries and February in others. */
static bool take_date(const char **at, struct tm *wall)
{
    static const char *const forms[] = {"%Y-%m-%d", "%Y/%m/%d",  "%d.%m.%Y", "%d %b %Y",
                                        "%d-%b-%Y", "%b %d, %Y", "%b %d %Y"};
    for (size_t i = 0; i < LENGTH_OF(forms); i++) {
        struct tm found = *wall;
        const char *end = strptime(*at, forms[i], &found);
        if (end && !isdigit((unsigned char)*end) && found.tm_year + 1900 >= 1000) {
            *wall = found;
            *at = end;
            return true;
        }
    }
    return false;
}

/* Leaves alone whatever the text leaves out. */
static bool take_clock(const char **at, struct tm *wall)
{
    const char *start = *at + strspn(*at, " \t,Tt");
    if (!isdigit((unsigned char)*start))
        return true;
    *at = start;
    if (!take_digits(at, 1, 2, &wall->tm_hour) || !take_word(at, ":") ||
        !take_digits(at, 2, 2, &wall->tm_min) ||
        (take_word(at, ":") && !take_digits(at, 2, 2, &wall->tm_sec)))
        return false;
    *at += strspn(*at, " \t");
    bool is_word =
        isalpha((unsigned char)(*at)[0]) && (*at)[1] && !isalpha((unsigned char)(*at)[2]);
    bool afternoon = is_word && take_word(at, "pm");
    if (!afternoon && !(is_word && take_word(at, "am")))
        return true;
    bool possible = wall->tm_hour >= 1 && wall->tm_hour <= 12;
    wall->tm_hour = wall->tm_hour % 12 + (afternoon ? 12 : 0);
    return possible;
}

static bool is_same_wall_time(const struct tm *a, const struct tm *b)
{
    return a->tm_year == b->tm_year && a->tm_mon == b->tm_mon && a->tm_mday == b->tm_mday &&
           a->tm_hour == b->tm_hour && a->tm_min == b->tm_min && a->tm_sec == b->tm_sec;
}

/* UTC, Z, +01:00, UTC-5 or +0530. */
static bool parse_offset(const char *at, int *seconds)
{
    int hours = 0, minutes = 0;
    bool named = take_word(&at, "UTC") || take_word(&at, "GMT") || take_word(&at, "Z");
    int sign = take_word(&at, "+") ? 1 : take_word(&at, "-") ? -1 : 0;
    if (sign && (!take_digits(&at, 1, 2, &hours) ||
                 ((take_word(&at, ":") || *at) && !take_digits(&at, 2, 2, &minutes))))
        return false;
    *seconds = sign * (hours * 3600 + minutes * 60);
    return (named || sign) && !*at && hours <= 14 && minutes < 60;
}

/*
 * How many moments the local clocks show this time at: none or two when they change. If there is
 * an `abbreviation`, only those count at which the zone is called that.
 */
static int find_local(const struct tm *wall, const char *abbreviation, int64_t *seconds)
{
    int count = 0;
    for (int summer = 0; summer <= 1; summer++) {
        struct tm shown = *wall;
        shown.tm_isdst = summer;
        time_t moment = mktime(&shown);
        if (!is_same_wall_time(&shown, wall) || (count > 0 && moment == *seconds) ||
            (abbreviation && strcasecmp(abbreviation, shown.tm_zone) != 0))
            continue;
        *seconds = moment;
        count++;
    }
    return count;
}

/* The C library takes a name that it does not know for UTC, so we look for ourselves. */
static bool is_known_zone(const char *name)
{
    char *path = memory_printf(ZONE_DIRECTORY "%s", name), magic[4] = "";
    FILE *file = strchr(name, '/') && !strchr(name, '.') ? fopen(path, "rbe") : NULL;
    bool known = file && fread(magic, 1, 4, file) == 4 && memcmp(magic, "TZif", 4) == 0;
    if (file)
        fclose(file);
    free(path);
    return known;
}

static int find_in_zone(const struct tm *wall, const char *zone, int64_t *seconds)
{
    const char *current = getenv("TZ");
    char *own = current ? memory_strdup(current) : NULL;
    setenv("TZ", zone, 1);
    int count = find_local(wall, NULL, seconds);
    if (own)
        setenv("TZ", own, 1);
    else
        unsetenv("TZ");
    tzset();
    free(own);
    return count;
}

static bool place(const char *text, const struct tm *wall, const char *zone, int64_t *seconds,
                  struct error *error)
{
    bool abbreviated = zone[0] && !is_known_zone(zone);
    int count = !zone[0] || abbreviated ? find_local(wall, abbreviated ? zone : NULL, seconds)
                                        : find_in_zone(wall, zone, seconds);
    if (count == 0 && abbreviated)
        return error_set(error, ERROR_USAGE,
                         "'%.60s' is not a zone known here; write one like Europe/Berlin, UTC or "
                         "+01:00",
                         zone);
    return count == 1 ||
           error_set(error, ERROR_USAGE,
                     "'%.80s' %s, because the clocks change then; add an offset such as +01:00",
                     text, count ? "happens twice" : "never happens");
}

bool datetime_parse(const char *text, enum datetime_edge edge, int64_t *seconds,
                    struct error *error)
{
    struct tm wall = {0};
    if (edge == DATETIME_LAST_SECOND)
        wall = (struct tm){.tm_hour = 23, .tm_min = 59, .tm_sec = 59};
    const char *at = text + strspn(text, " \t");
    if (!take_date(&at, &wall) || !take_clock(&at, &wall))
        return error_set(error, ERROR_USAGE,
                         "'%.80s' is not a time; write one like 2027-01-15 23:59, year first",
                         text);
    struct tm real = wall;
    *seconds = timegm(&real);
    if (!is_same_wall_time(&real, &wall) || wall.tm_year <= 70)
        return error_set(error, ERROR_USAGE, "there is no such time as '%.80s'", text);

    int offset;
    at += strspn(at, " \t");
    if (!parse_offset(at, &offset))
        return place(text, &wall, at, seconds, error);
    *seconds -= offset;
    return true;
}

char *datetime_format(int64_t seconds, char text[DATETIME_SIZE])
{
    struct tm wall;
    if (!localtime_r(&(time_t){seconds}, &wall) ||
        !strftime(text, DATETIME_SIZE, "%Y-%m-%d %H:%M:%S %Z", &wall))
        text[0] = '\0';
    return text;
}

void datetime_set_field(json_t *object, const char *key, int64_t seconds)
{
    char text[DATETIME_SIZE], *text_key = memory_printf("%s_text", key);
    json_object_set_new(object, key, value_nullable_integer(seconds));
    json_object_set_new(object, text_key,
                        value_nullable_text(seconds ? datetime_format(seconds, text) : NULL));
    free(text_key);
}
