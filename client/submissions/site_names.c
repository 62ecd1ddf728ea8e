/*
 * Moodle   NAME_ID_assignsubmission_PLUGIN, then "/", "_/" or "_", then the file. NAME is the
 *          student's, the group's or "Participant", and the default group has no ID.
 * Canvas   name_[LATE_]ID_, then FILEID_file, text.html or link.html. With anonymous grading,
 *          [LATE_]anon_CODE takes the place of the name and ID.
 */
#include "submissions/site_names.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "submission/filename.h"

#define DIGITS "0123456789"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { MOST_ID_DIGITS = 18, TELLING_ID_DIGITS = 4, ANONYMOUS_CODE_LENGTH = 5, UUID_LENGTH = 36 };

/* The length of a database's id that is followed by '_', or 0. */
static size_t length_of_id(const char *text)
{
    size_t length = strspn(text, DIGITS);
    return text[0] != '0' && length <= MOST_ID_DIGITS && text[length] == '_' ? length : 0;
}

static bool match_moodle(const char *part, size_t length, struct site_names_match *match)
{
    static const char mark[] = "_assignsubmission_";
    const char *end = memmem(part, length, mark, strlen(mark));
    if (!end || end == part)
        return false;
    const char *before_id = memrchr(part, '_', (size_t)(end - part));
    if (before_id && (match->id_length = length_of_id(before_id + 1)))
        match->id = before_id + 1;
    match->name_length = (size_t)((match->id ? before_id : end) - part);
    const char *rest = end + strlen(mark);
    rest += strspn(rest, LOWER DIGITS);
    rest += *rest == '_';
    match->file = rest + strspn(rest, "/");
    return true;
}

static bool match_canvas_file(const char *rest, struct site_names_match *match)
{
    size_t digits = length_of_id(rest);
    match->file = digits ? rest + digits + 1 : rest;
    return digits ? *match->file != '\0' && *match->file != '/'
                  : strcmp(rest, "text.html") == 0 || strcmp(rest, "link.html") == 0;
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

static bool (*const matchers[])(const char *, size_t, struct site_names_match *) = {
    [SITE_MOODLE] = match_moodle,
    [SITE_CANVAS] = match_canvas,
};

bool site_names_match(enum site site, const char *path, struct site_names_match *match)
{
    while (site != SITE_NONE && *path) {
        size_t length = strcspn(path, "/");
        *match = (struct site_names_match){.name = path};
        if (matchers[site](path, length, match))
            return true;
        path += length + (path[length] == '/');
    }
    return false;
}

static bool differ(const char *left, size_t left_length, const char *right, size_t right_length)
{
    return left_length == 0 || left_length != right_length || memcmp(left, right, left_length) != 0;
}

static void add_to_tally(struct site_names_tally *tally, const struct site_names_match *match)
{
    const struct site_names_match *first = &tally->first;
    if (tally->matches++ == 0)
        tally->first = *match;
    tally->varied |= differ(first->name, first->name_length, match->name, match->name_length) &&
                     differ(first->id, first->id_length, match->id, match->id_length);
    tally->short_number |= match->id_length > 0 && match->id_length < TELLING_ID_DIGITS;
}

void site_names_count(struct site_names_counts *counts, const char *path)
{
    struct site_names_match match;
    counts->paths++;
    for (enum site site = SITE_MOODLE; site <= SITE_CANVAS; site++)
        if (site_names_match(site, path, &match))
            add_to_tally(&counts->of[site], &match);
}

/*
 * Moodle's mark is proof. But test_1_2_input.txt fits Canvas's scheme, which needs two signs. One
 * name alone must account for every file: else it is more likely a student's screenshots.
 */
enum site site_names_detect(const struct site_names_counts *counts)
{
    const struct site_names_tally *canvas = &counts->of[SITE_CANVAS];
    if (counts->of[SITE_MOODLE].matches > 0)
        return SITE_MOODLE;
    if (!canvas->varied && canvas->matches < counts->paths)
        return SITE_NONE;
    int signs = canvas->varied + !canvas->short_number + (2 * canvas->matches > counts->paths);
    return signs >= 2 ? SITE_CANVAS : SITE_NONE;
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
