/*
 * Moodle       NAME_ID_assignsubmission_PLUGIN, then "/", "_/" or "_", then the file. NAME is the
 *              student's, the group's or "Participant", and the default group has no ID.
 * Blackboard   TITLE_LOGIN_attempt_2027-01-15-23-59-00, then _FILE or .txt.
 * Brightspace  ID-ASSIGNMENT - NAME - Jan 15, 2027 1159 PM, then "/" or " - ", then the file.
 * Canvas       name_[LATE_]ID_, then FILEID_file, text.html or link.html. With anonymous grading,
 *              [LATE_]anon_CODE takes the place of the name and ID.
 */
#include "submissions/site_names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "base/memory.h"
#include "base/text.h"
#include "submission/filename.h"
#include "wire/value.h"

#define DIGITS "0123456789"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { MOST_ID_DIGITS = 18, TELLING_ID_DIGITS = 4, ANONYMOUS_CODE_LENGTH = 5, UUID_LENGTH = 36 };
enum { YEAR_DIGITS = 4, MOST_ROLL_LENGTH = 32 };

/* The length of a database's id that is followed by '_', or 0. */
static size_t length_of_id(const char *text)
{
    size_t length = strspn(text, DIGITS);
    return text[0] != '0' && length <= MOST_ID_DIGITS && text[length] == '_' ? length : 0;
}

static bool is_page(const char *file)
{
    return strcasecmp(filename_extension(file), ".html") == 0;
}

static bool match_moodle(const char *part, size_t length, struct site_names_match *match)
{
    static const char mark[] = "_assignsubmission_";
    const char *end = memmem(part, length, mark, strlen(mark));
    if (!end || end == part)
        return false;
    const char *before_id = memrchr(part, '_', (size_t)(end - part));
    if (before_id && before_id != part && (match->id_length = length_of_id(before_id + 1)))
        match->id = before_id + 1;
    match->name_length = (size_t)((match->id ? before_id : end) - part);
    const char *rest = end + strlen(mark);
    bool pasted = text_starts_with(rest, "onlinetext");
    rest += strspn(rest, LOWER DIGITS);
    rest += *rest == '_';
    match->file = rest + strspn(rest, "/");
    /* The page's name is translated, and may lose its extension. Pictures may be beside it. */
    if (pasted && (is_page(match->file) || !*filename_extension(match->file)))
        match->content = SITE_CONTENT_PAGE;
    return true;
}

static void set_time(struct site_names_match *match, const struct tm *wall)
{
    if (!strftime(match->time, sizeof match->time, "%Y-%m-%d %H:%M:%S", wall))
        match->time[0] = '\0';
}

/* The name that this gives still starts with the title. */
static bool match_blackboard(const char *part, size_t length, struct site_names_match *match)
{
    static const char mark[] = "_attempt_";
    for (const char *end = part;
         (end = memmem(end, length - (size_t)(end - part), mark, strlen(mark))); end++) {
        struct tm wall = {0};
        match->attempt = end + strlen(mark);
        const char *rest = strptime(match->attempt, "%Y-%m-%d-%H-%M-%S", &wall);
        bool receipt = rest && strcmp(rest, ".txt") == 0;
        if (!rest || !(receipt || (rest[0] == '_' && rest[1])) ||
            !memchr(part, '_', (size_t)(end - part)))
            continue;
        match->name_length = (size_t)(end - part);
        match->attempt_length = (size_t)(rest - match->attempt);
        match->file = rest + 1;
        match->content = receipt ? SITE_CONTENT_RECEIPT : SITE_CONTENT_FILE;
        set_time(match, &wall);
        return true;
    }
    return false;
}

/* The clock has lost its colon: "900 AM", or "2359". */
static bool read_clock(const char *clock, struct tm *wall)
{
    size_t digits = strspn(clock, DIGITS);
    if (digits < 3 || digits > 4)
        return false;
    char *text = memory_printf("%.*s:%s", (int)digits - 2, clock, clock + digits - 2);
    const char *end = strptime(text, clock[digits] ? "%I:%M %p" : "%H:%M", wall);
    bool read = end && !*end;
    free(text);
    return read;
}

static void read_brightspace_time(struct site_names_match *match)
{
    static const char *const forms[] = {"%b %d, %Y ", "%d %b, %Y ", "%d %b %Y "};
    char *text = memory_string(match->attempt, match->attempt_length);
    for (size_t i = 0; i < LENGTH_OF(forms); i++) {
        struct tm wall = {0};
        const char *clock = strptime(text, forms[i], &wall);
        if (clock && read_clock(clock, &wall))
            set_time(match, &wall);
    }
    free(text);
}

static bool starts_with_year(const char *text)
{
    return text_starts_with(text, "20") && strspn(text, DIGITS) == YEAR_DIGITS;
}

/* In any language, a date has a year and more numbers after it. */
static bool is_date(const char *field, size_t length)
{
    for (size_t i = 0; i + YEAR_DIGITS < length; i++)
        if (starts_with_year(field + i))
            return i + YEAR_DIGITS + strcspn(field + i + YEAR_DIGITS, DIGITS) < length;
    return false;
}

static bool match_brightspace(const char *part, size_t length, struct site_names_match *match)
{
    static const char dash[] = " - ";
    const char *end = part + length;
    match->id = part;
    match->id_length = strspn(part, DIGITS);
    match->name = part + match->id_length;
    if (match->id_length == 0 || match->id_length > MOST_ID_DIGITS ||
        !text_skip_prefix(&match->name, "-"))
        return false;
    match->name += strspn(match->name, DIGITS);
    if (!text_skip_prefix(&match->name, dash))
        return false;
    for (const char *field = match->name; field < end;) {
        const char *next = memmem(field, (size_t)(end - field), dash, strlen(dash));
        match->attempt = field;
        match->attempt_length = (size_t)((next ? next : end) - field);
        if (field > match->name + strlen(dash) && is_date(field, match->attempt_length)) {
            match->name_length = (size_t)(field - match->name) - strlen(dash);
            match->file = next ? next + strlen(dash) : end + (*end == '/');
            match->content = is_page(match->file) ? SITE_CONTENT_PAGE : SITE_CONTENT_FILE;
            read_brightspace_time(match);
            return true;
        }
        field = next ? next + strlen(dash) : end;
    }
    return false;
}

static bool match_canvas_file(const char *rest, struct site_names_match *match)
{
    size_t digits = length_of_id(rest);
    match->file = digits ? rest + digits + 1 : rest;
    match->content = strcmp(rest, "text.html") == 0 ? SITE_CONTENT_PAGE : SITE_CONTENT_FILE;
    return digits ? *match->file != '\0' && *match->file != '/'
                  : match->content == SITE_CONTENT_PAGE || strcmp(rest, "link.html") == 0;
}

static const char *skip_late(const char *text, struct site_names_match *match)
{
    match->late = text_skip_prefix(&text, "LATE_") || text_skip_prefix(&text, "late_");
    return text;
}

static bool match_canvas_anonymous(const char *part, struct site_names_match *match)
{
    const char *name = skip_late(part, match);
    size_t length = strlen("anon_") + ANONYMOUS_CODE_LENGTH;
    if (strncmp(name, "anon_", 5) != 0 ||
        strspn(name + 5, LOWER UPPER DIGITS) != ANONYMOUS_CODE_LENGTH || name[length] != '_' ||
        !match_canvas_file(name + length + 1, match))
        return false;
    match->name = name;
    match->name_length = length;
    return true;
}

/* In team_1_1001_5001_file the 1 is too short to be the id, given the two numbers after it. */
static bool ends_a_name(const char *number, size_t length)
{
    const char *id = number + length + 1;
    size_t digits = length_of_id(id);
    return length <= 2 && digits > 2 && length_of_id(id + digits + 1) > 2;
}

static bool match_canvas(const char *part, size_t length, struct site_names_match *match)
{
    if (match_canvas_anonymous(part, match))
        return true;
    for (size_t i = 0; i < length; i++) {
        if (part[i] == '_' && i > 0) {
            match->name_length = i;
            match->id = skip_late(part + i + 1, match);
            match->id_length = length_of_id(match->id);
            if (match->id_length && !ends_a_name(match->id, match->id_length) &&
                match_canvas_file(match->id + match->id_length + 1, match))
                return true;
        } else if ((unsigned char)part[i] < 0x80 && !strchr(LOWER DIGITS "-", part[i])) {
            break;
        }
    }
    return false;
}

/* Both numbers together tell a student apart, so that neither has to be guessed to be the id. */
static bool match_roll(const char *part, size_t length, struct site_names_match *match)
{
    if (!match_canvas(part, length, match) || match->id_length == 0)
        return false;
    match->id_length = (size_t)(match->file - 1 - match->id);
    return match->id_length <= MOST_ROLL_LENGTH;
}

/* The evidence that some paths follow one scheme. */
struct tally {
    size_t paths;
    size_t matches;
    struct site_names_match first;
    size_t shared_start; /* how many bytes all names start with */
    bool several;
    bool several_names;
    bool short_number;
    bool work_inside;  /* a source, an archive or a page follows the scheme */
    bool work_outside; /* a source does not */
    size_t years;      /* how many have a year for their number */
    size_t reused;     /* how many have a number that another name had first */
};

/* A site's mark is proof, unless it is only on a file or two that a student had downloaded. */
static bool is_proved_by_mark(const struct tally *tally)
{
    return tally->several || 2 * tally->matches >= tally->paths;
}

/*
 * test_1_2_input.txt fits Canvas's scheme, which therefore needs two signs. One name alone must
 * account for every file: else it is more likely a student's screenshots. Nor is it a program's
 * data.
 */
static bool is_proved_by_numbers(const struct tally *tally)
{
    if ((!tally->several_names && tally->matches < tally->paths) ||
        (tally->work_outside && !tally->work_inside))
        return false;
    return tally->several + !tally->short_number + (2 * tally->matches > tally->paths) >= 2;
}

/* Canvas gives each student a number of their own. Failing that, they are roll numbers. */
static bool is_proved_canvas(const struct tally *tally)
{
    bool one_year = !tally->several && tally->matches > 1 && tally->years == tally->matches;
    return is_proved_by_numbers(tally) && 3 * tally->reused < tally->matches && !one_year;
}

/* Of two that fit equally well, the earlier is taken. */
static const struct {
    bool (*match)(const char *part, size_t length, struct site_names_match *match);
    bool (*is_proved)(const struct tally *tally);
} sites[SITE_COUNT] = {
    [SITE_MOODLE] = {match_moodle, is_proved_by_mark},
    [SITE_BLACKBOARD] = {match_blackboard, is_proved_by_mark},
    [SITE_BRIGHTSPACE] = {match_brightspace, is_proved_by_mark},
    [SITE_CANVAS] = {match_canvas, is_proved_canvas},
    [SITE_ROLL_NUMBERS] = {match_roll, is_proved_by_numbers},
};

static bool skip_title(const struct site_scheme *scheme, struct site_names_match *match)
{
    size_t length = scheme->title_length;
    if (length > 0 &&
        (length >= match->name_length || memcmp(match->name, scheme->title, length) != 0))
        return false;
    match->name += length;
    match->name_length -= length;
    return true;
}

bool site_names_match(const struct site_scheme *scheme, const char *path,
                      struct site_names_match *match)
{
    while (scheme->site != SITE_NONE && *path) {
        size_t length = strcspn(path, "/");
        *match = (struct site_names_match){.part = path, .name = path};
        if (sites[scheme->site].match(path, length, match))
            return skip_title(scheme, match);
        path += length + (path[length] == '/');
    }
    return false;
}

static bool differ(const char *left, size_t left_length, const char *right, size_t right_length)
{
    return left_length == 0 || left_length != right_length || memcmp(left, right, left_length) != 0;
}

static bool reuses_number(json_t *names_by_id, const struct site_names_match *match)
{
    char *id = memory_string(match->id, match->id_length);
    if (!value_has(names_by_id, id))
        json_object_set_new(names_by_id, id, value_bytes(match->name, match->name_length));
    const char *name = value_text(names_by_id, id);
    free(id);
    return differ(name, strlen(name), match->name, match->name_length);
}

static void add_to_tally(struct tally *tally, const struct site_names_match *match)
{
    const struct site_names_match *first = &tally->first;
    if (tally->matches++ == 0) {
        tally->first = *match;
        tally->shared_start = match->name_length;
    }
    size_t same = 0;
    while (same < tally->shared_start && same < match->name_length &&
           first->name[same] == match->name[same])
        same++;
    tally->shared_start = same;
    bool other_name = differ(first->name, first->name_length, match->name, match->name_length);
    tally->several_names |= other_name;
    tally->several |=
        other_name && differ(first->id, first->id_length, match->id, match->id_length);
    tally->short_number |= match->id_length > 0 && strspn(match->id, DIGITS) < TELLING_ID_DIGITS;
    tally->work_inside |= filename_is_source(match->file) || filename_is_archive(match->file) ||
                          match->content == SITE_CONTENT_PAGE;
    tally->years += match->id_length > 0 && starts_with_year(match->id);
}

static struct tally count_matches(enum site site, const char *const *paths, size_t count)
{
    struct tally tally = {.paths = count};
    json_auto_t *names_by_id = json_object();
    for (size_t i = 0; i < count; i++) {
        struct site_names_match match;
        if (site_names_match(&(struct site_scheme){.site = site}, paths[i], &match)) {
            add_to_tally(&tally, &match);
            tally.reused += match.id_length > 0 && reuses_number(names_by_id, &match);
        } else {
            tally.work_outside |= filename_is_source(paths[i]);
        }
    }
    return tally;
}

/* A site writes the start of a name, and the student the rest, which may look like anything. */
static bool fits_better(const struct tally *tally, const struct tally *best)
{
    if (tally->matches != best->matches)
        return tally->matches > best->matches;
    return tally->matches == 1 && tally->first.file < best->first.file;
}

struct site_scheme site_names_detect(const char *const *paths, size_t count)
{
    struct site_scheme scheme = {0};
    struct tally best = {0};
    for (enum site site = SITE_NONE + 1; site < SITE_COUNT; site++) {
        struct tally tally = count_matches(site, paths, count);
        if (sites[site].is_proved(&tally) && fits_better(&tally, &best)) {
            best = tally;
            scheme = (struct site_scheme){.site = site, .several = tally.several};
        }
    }
    if (scheme.site == SITE_BLACKBOARD) {
        const char *end = memrchr(best.first.name, '_', best.shared_start);
        scheme.title = best.first.name;
        scheme.title_length = end ? (size_t)(end + 1 - scheme.title) : 0;
    }
    return scheme;
}

/* Its first line is "Name: Student One (LOGIN)". */
void site_names_learn_title(struct site_scheme *scheme, const char *path, const char *receipt)
{
    struct site_names_match match;
    size_t line = strcspn(receipt, "\r\n");
    const char *bracket = memrchr(receipt, '(', line);
    if (!bracket || receipt[line - 1] != ')' ||
        !site_names_match(&(struct site_scheme){.site = scheme->site}, path, &match))
        return;
    size_t login = (size_t)(receipt + line - bracket) - 2, title = match.name_length - login;
    if (login > 0 && login < match.name_length && match.name[title - 1] == '_' &&
        memcmp(match.name + title, bracket + 1, login) == 0) {
        scheme->title = match.name;
        scheme->title_length = title;
    }
}

/* A small number at first, and a UUID from the eighth time. */
static bool is_repeat_mark(const char *mark, size_t length)
{
    if (length == UUID_LENGTH)
        return strspn(mark, DIGITS "abcdef-") == length;
    return (length == 1 || length == 2) && mark[0] != '0' && strspn(mark, DIGITS) == length;
}

char *site_names_without_repeat_mark(const char *file)
{
    const char *extension = filename_extension(file);
    for (const char *dash = filename_base(file) + 1; dash < extension; dash++)
        if (*dash == '-' && is_repeat_mark(dash + 1, (size_t)(extension - dash - 1)))
            return memory_printf("%.*s%s", (int)(dash - file), file, extension);
    return NULL;
}
