/*
 * A wrong grade is worse than none, so a grade gets a row only if it fits that row alone, and no
 * other grade fits it. A site's number is never proof by itself: Moodle numbers its groups and its
 * participants apart, and a teacher's "ID" may be anything.
 */
#include "gradebook/match.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/fold.h"
#include "wire/value.h"

/* Moodle leaves these out of the names in a download. */
#define DROPPED "&<>\"`|':\\/"

enum { SEVERAL = -1, TELLING_WORD_BYTES = 3, MOST_NAME_WORDS = 8, FIRST_CJK = 0x3000 };

/* Each index gives a row or SEVERAL; never 0, where the headings may be. */
struct match {
    const struct headings *book;
    json_t *by_id, *by_login;
    json_t *by_words;   /* names with their spaces */
    json_t *by_letters; /* the same without, for a user whose name has none */
    size_t group_column;
    json_t *by_group; /* the first row of each */
};

struct claim {
    json_int_t row; /* 0 if there is none */
    bool for_group; /* every row that is in the same group as that one */
    const char *doubt;
};

static char *words_of(const char *name)
{
    char *kept = memory_strdup(name), *end = kept;
    for (const char *at = name; *at; at++)
        if (text_starts_with(at, "’"))
            at += strlen("’") - 1;
        else if (!strchr(DROPPED, *at))
            *end++ = *at;
    *end = '\0';
    char *words = fold_words(kept);
    free(kept);
    return words;
}

/* Frees the key. */
static void add_key(json_t *index, char *key, size_t row)
{
    json_int_t known = value_integer(index, key);
    if (*key)
        json_object_set_new_nocheck(
            index, key,
            json_integer(known && known != (json_int_t)row ? SEVERAL : (json_int_t)row));
    free(key);
}

/* Frees the key. */
static json_int_t look_up(const json_t *index, char *key)
{
    json_int_t row = value_integer(index, key);
    free(key);
    return row;
}

/* The surname may come first or last, and may be several words. */
static void add_name(struct match *match, const char *name, size_t row)
{
    char *words = words_of(name);
    const char *cut = words;
    for (int i = 0; cut && i < MOST_NAME_WORDS; i++, cut = *cut ? strchr(cut + 1, ' ') : NULL) {
        char *turned = memory_printf("%s %.*s", cut, (int)(cut - words), words);
        add_key(match->by_words, fold_words(turned), row);
        add_key(match->by_letters, fold_key(turned), row);
        free(turned);
    }
    free(words);
}

static void add_login(json_t *index, const char *login, size_t row)
{
    char *local_part = fold_case(login);
    local_part[strcspn(local_part, "@")] = '\0';
    add_key(index, local_part, row);
    add_key(index, fold_case(login), row);
}

static bool has_site_ids(const struct headings *book)
{
    return book->kind == HEADINGS_CANVAS || book->kind == HEADINGS_MOODLE_WORKSHEET;
}

static void add_row(struct match *match, size_t row)
{
    const struct headings *book = match->book;
    char *name = headings_name(book, row);
    add_name(match, name, row);
    free(name);
    add_key(match->by_id, headings_site_id(book, row), row);
    for (size_t i = 0; i < book->width && i < book->csv.rows[row].width; i++) {
        enum role role = book->roles[i];
        if (role == ROLE_LOGIN || role == ROLE_EMAIL || role == ROLE_NUMBER ||
            (role == ROLE_ID && book->kind != HEADINGS_CANVAS))
            add_login(match->by_login, csv_text(&book->csv, row, i), row);
    }
}

static bool is_cjk(const char *text)
{
    uint32_t code = 0;
    text_decode(text, strlen(text), &code);
    return code >= FIRST_CJK;
}

/*
 * Xi Anli is not Xian Li, so where both names have spaces, those must agree. But Canvas takes the
 * spaces out of a name, and Chinese, Japanese and Korean names are often listed without one.
 */
static json_int_t find_by_name(const struct match *match, const char *name)
{
    char *words = words_of(name);
    json_int_t row = value_integer(strchr(words, ' ') ? match->by_words : match->by_letters, words);
    if (!row && is_cjk(words))
        row = look_up(match->by_words, fold_key(words));
    free(words);
    return row;
}

/* Whether `words` has all of the words in `some`. */
static bool has_words(const char *words, const char *some)
{
    char *padded = memory_printf(" %s ", words), *copy = memory_strdup(some), *rest = copy;
    bool every = *some;
    for (const char *word; every && (word = strsep(&rest, " "));) {
        char *whole = memory_printf(" %s ", word);
        every = strstr(padded, whole) != NULL;
        free(whole);
    }
    free(padded);
    free(copy);
    return every;
}

/*
 * True if `letters` spells every one of the words or, unless `all` are needed, one that is telling.
 */
static bool spells_words(const char *letters, const char *words, bool all)
{
    char *copy = memory_strdup(words), *rest = copy;
    bool every = *words, some = false;
    for (const char *word; (word = strsep(&rest, " "));) {
        every &= strstr(letters, word) != NULL;
        some |= strstr(letters, word) && strlen(word) >= TELLING_WORD_BYTES;
    }
    free(copy);
    return every || (some && !all);
}

/*
 * Either name may have a word more, such as a middle name or the group's. One shared word is not
 * enough on Moodle, where each assignment numbers its participants anew.
 */
static bool names_agree(const struct headings *book, const char *listed, const char *user)
{
    char *theirs = words_of(listed), *ours = words_of(user);
    bool agree = strchr(ours, ' ') ? has_words(ours, theirs) || has_words(theirs, ours)
                                   : spells_words(ours, theirs, book->kind != HEADINGS_CANVAS);
    free(theirs);
    free(ours);
    return agree;
}

/* Whether a row with the student's number is theirs. In blind marking the name is in the id. */
static bool name_confirms_id(const struct match *match, size_t row, const char *user)
{
    const struct headings *book = match->book;
    char *name = headings_name(book, row);
    char *id = headings_site_id(book, row), *alias = memory_printf("%s %s", user, id);
    bool agrees = *name ? names_agree(book, name, user)
                        : has_site_ids(book) && match->group_column == HEADINGS_NONE;
    agrees |= book->kind == HEADINGS_MOODLE_WORKSHEET &&
              fold_equal(alias, headings_text(book, row, ROLE_ID));
    free(alias);
    free(id);
    free(name);
    return agrees;
}

static struct claim claim_for(json_int_t row)
{
    return row == SEVERAL ? (struct claim){.doubt = "several rows fit"}
                          : (struct claim){.row = row};
}

static struct claim claim_by_site(const struct match *match, const char *name, const char *id)
{
    json_int_t by_id = value_integer(match->by_id, id);
    if (by_id > 0 && name_confirms_id(match, (size_t)by_id, name))
        return claim_for(by_id);
    json_int_t row = find_by_name(match, name);
    row = row ? row : look_up(match->by_login, fold_case(name));
    if (!has_site_ids(match->book) || by_id == SEVERAL)
        return claim_for(has_site_ids(match->book) ? SEVERAL : row);
    if (row == by_id)
        return claim_for(row);
    return (struct claim){.doubt = by_id ? "the row with that site id has another name"
                                         : "the row with that name has another site id"};
}

static struct claim claim_for_person(const struct match *match, const char *name, const char *id)
{
    if (id)
        return claim_by_site(match, name, id);
    json_int_t row = look_up(match->by_login, fold_case(name));
    return claim_for(row ? row : find_by_name(match, name));
}

char *match_name_of(const struct student *student)
{
    char *suffix = memory_printf(" (%s)", student->site_id ? student->site_id : "");
    size_t length = strlen(student->user), extra = strlen(suffix);
    bool has_suffix = length > extra && text_ends_with(student->user, suffix);
    free(suffix);
    return memory_string(student->user, has_suffix ? length - extra : length);
}

static const char *group_of(const struct match *match, size_t row)
{
    return csv_text(&match->book->csv, row, match->group_column);
}

/* A group's number is in no worksheet, so its name must do. A login must spell that exactly. */
static struct claim find_claim(const struct match *match, const struct student *student)
{
    char *name = match_name_of(student);
    json_int_t first = look_up(match->by_group, words_of(name));
    if (first > 0 && !student->site_id && strcmp(group_of(match, (size_t)first), name) != 0)
        first = 0;
    struct claim claim = claim_for_person(match, name, student->site_id);
    free(name);
    if (first == SEVERAL && !claim.row)
        return (struct claim){.doubt = "several groups fit"};
    if (first <= 0)
        return claim;
    if (claim.row &&
        strcmp(group_of(match, (size_t)claim.row), group_of(match, (size_t)first)) != 0)
        return (struct claim){.doubt = "both a group and a student fit"};
    return (struct claim){.row = first, .for_group = true};
}

/* A new index of a column's texts. Two that differ only in case or punctuation give SEVERAL. */
static json_t *index_groups(const struct headings *book, size_t column)
{
    json_auto_t *seen = json_object();
    json_t *index = json_object();
    for (size_t row = 0; row < book->csv.row_count; row++) {
        const char *group = csv_text(&book->csv, row, column);
        if (*group && headings_is_student(book, row) && !value_has(seen, group)) {
            json_object_set_new_nocheck(seen, group, json_true());
            add_key(index, words_of(group), row);
        }
    }
    return index;
}

static size_t count_named_in(const struct headings *book, size_t column,
                             const struct grade_list *grades)
{
    json_auto_t *index = index_groups(book, column);
    size_t count = 0;
    for (size_t i = 0; i < grades->count; i++) {
        char *name = match_name_of(&grades->items[i].student);
        count += grades->items[i].student.site_id && look_up(index, words_of(name)) != 0;
        free(name);
    }
    return count;
}

/* A worksheet has it just before the grade, or before the marker's column if there is one. */
static size_t find_group_column(const struct headings *book, const struct grade_list *grades)
{
    size_t best = book->columns[ROLE_GROUP], most = 0, grade = book->columns[ROLE_GRADE];
    if (best != HEADINGS_NONE || book->kind != HEADINGS_MOODLE_WORKSHEET)
        return best;
    for (size_t back = 1; back <= 2 && back < grade; back++) {
        size_t column = grade - back;
        size_t count = book->roles[column] == ROLE_OTHER ? count_named_in(book, column, grades) : 0;
        if (count > most) {
            most = count;
            best = column;
        }
    }
    return best;
}

/* The claim's next row after this one, or 0. */
static size_t next_row(const struct match *match, const struct claim *claim, size_t row)
{
    while (claim->for_group && ++row < match->book->csv.row_count)
        if (strcmp(group_of(match, row), group_of(match, (size_t)claim->row)) == 0 &&
            headings_is_student(match->book, row))
            return row;
    return 0;
}

static void report(const struct grade *grade, const char *doubt, bool placed, json_t *unmatched,
                   json_t *warnings)
{
    if (!placed)
        json_array_append_new(unmatched, json_string(grade->student.user));
    if (doubt)
        json_array_append_new(warnings,
                              json_sprintf("%s was not filled in%s: %s.", grade->student.user,
                                           placed ? " for every member" : "", doubt));
}

/* Gives the grade those of its rows that nobody else claims. */
static bool place(const struct match *match, struct claim *claim, const size_t *claimants,
                  const struct grade *grade, const struct grade **by_row)
{
    bool placed = false;
    for (size_t row = (size_t)claim->row; row; row = next_row(match, claim, row)) {
        if (claimants[row] > 1) {
            claim->doubt = "another graded student fits the same row";
            continue;
        }
        by_row[row] = grade;
        placed = true;
    }
    return placed;
}

static const struct grade **place_all(const struct match *match, const struct grade_list *grades,
                                      json_t *unmatched, json_t *warnings)
{
    size_t rows = match->book->csv.row_count, *claimants = memory_new(rows, sizeof *claimants);
    struct claim *claims = memory_new(grades->count + 1, sizeof *claims);
    for (size_t i = 0; i < grades->count; i++) {
        claims[i] = find_claim(match, &grades->items[i].student);
        for (size_t row = (size_t)claims[i].row; row; row = next_row(match, &claims[i], row))
            claimants[row]++;
    }
    const struct grade **by_row = memory_new(rows, sizeof(struct grade *));
    for (size_t i = 0; i < grades->count; i++) {
        const struct grade *grade = &grades->items[i];
        if (grade->counted.result.has_score || grade->submission) {
            bool placed = place(match, &claims[i], claimants, grade, by_row);
            report(grade, claims[i].doubt, placed, unmatched, warnings);
        }
    }
    free(claims);
    free(claimants);
    return by_row;
}

const struct grade **match_rows(const struct headings *book, const struct grade_list *grades,
                                json_t *unmatched, json_t *warnings)
{
    size_t group_column = find_group_column(book, grades);
    json_auto_t *by_id = json_object(), *by_login = json_object(), *by_words = json_object(),
                *by_letters = json_object(), *by_group = index_groups(book, group_column);
    struct match match = {book, by_id, by_login, by_words, by_letters, group_column, by_group};
    for (size_t row = 0; row < book->csv.row_count; row++)
        if (headings_is_student(book, row))
            add_row(&match, row);
    return place_all(&match, grades, unmatched, warnings);
}
