/*
 * A wrong grade is worse than none, so a grade gets a row only if it fits that row alone, and no
 * other grade fits it. A site's number is never proof by itself: Moodle numbers its groups and its
 * participants apart, and a teacher's "ID" may be anything.
 */
#include "gradebook/match.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "text/fold.h"
#include "wire/value.h"

enum { SEVERAL = -1, TELLING_WORD_BYTES = 3, MOST_NAME_WORDS = 8 };

struct match {
    const struct headings *book;
    json_t *by_id, *by_login, *by_name; /* a row or SEVERAL; never 0, where the headings may be */
};

struct claim {
    json_int_t row; /* 0 if there is none */
    const char *doubt;
};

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

/* The surname may come first or last, and may be several words. */
static void add_name(json_t *index, const char *name, size_t row)
{
    char *words = fold_words(name);
    const char *cut = words;
    for (int i = 0; cut && i < MOST_NAME_WORDS; i++, cut = *cut ? strchr(cut + 1, ' ') : NULL) {
        char *turned = memory_printf("%s %.*s", cut, (int)(cut - words), words);
        add_key(index, fold_key(turned), row);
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

static void add_row(struct match *match, size_t row)
{
    const struct headings *book = match->book;
    char *name = headings_name(book, row);
    add_name(match->by_name, name, row);
    free(name);
    add_key(match->by_id, fold_case(headings_site_id(book, row)), row);
    for (size_t i = 0; i < book->width && i < book->csv.rows[row].width; i++) {
        enum role role = book->roles[i];
        if (role == ROLE_LOGIN || role == ROLE_EMAIL || role == ROLE_NUMBER ||
            (role == ROLE_ID && book->kind == HEADINGS_PLAIN))
            add_login(match->by_login, csv_text(&book->csv, row, i), row);
    }
}

/* Frees the key. */
static json_int_t look_up(const json_t *index, char *key)
{
    json_int_t row = value_integer(index, key);
    free(key);
    return row;
}

/* True if `other` spells every word of `name` or, unless `all` are needed, one that is telling. */
static bool shares_words(const char *name, const char *other, bool all)
{
    char *words = fold_words(name), *rest = words, *key = fold_key(other);
    bool every = *words, some = false;
    for (const char *word; (word = strsep(&rest, " "));) {
        every &= strstr(key, word) != NULL;
        some |= strstr(key, word) && strlen(word) >= TELLING_WORD_BYTES;
    }
    free(words);
    free(key);
    return every || (some && !all);
}

/* Whether a row with the student's number is theirs. In blind marking the name is in the id. */
static bool bears_out(const struct headings *book, size_t row, const char *user)
{
    bool sure = book->kind == HEADINGS_CANVAS ||
                (book->kind == HEADINGS_WORKSHEET && book->columns[ROLE_GROUP] == HEADINGS_NONE);
    char *name = headings_name(book, row);
    bool agrees = *name ? shares_words(name, user, !sure) : sure;
    char *alias = memory_printf("%s %s", user, headings_site_id(book, row));
    agrees |=
        book->kind == HEADINGS_WORKSHEET && fold_equal(alias, headings_text(book, row, ROLE_ID));
    free(alias);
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
    if (by_id > 0 && bears_out(match->book, (size_t)by_id, name))
        return claim_for(by_id);
    json_int_t row = look_up(match->by_name, fold_key(name));
    row = row ? row : look_up(match->by_login, fold_case(name));
    if (match->book->kind == HEADINGS_PLAIN || by_id == SEVERAL)
        return claim_for(match->book->kind == HEADINGS_PLAIN ? row : SEVERAL);
    if (row == by_id)
        return claim_for(row);
    return (struct claim){.doubt = by_id ? "the row with that site id has another name"
                                         : "the row with that name has another site id"};
}

/* A new string: the user without the " (SITE_ID)" that tells namesakes apart. */
static char *name_of(const char *user, const char *id)
{
    char *suffix = memory_printf(" (%s)", id);
    size_t length = strlen(user), extra = strlen(suffix);
    bool has_suffix = length > extra && strcmp(user + length - extra, suffix) == 0;
    free(suffix);
    return memory_string(user, has_suffix ? length - extra : length);
}

static struct claim find_claim(const struct match *match, const struct grade *grade)
{
    const char *user = grade->student.user, *id = grade->student.site_id;
    if (!id) {
        json_int_t row = look_up(match->by_login, fold_case(user));
        return claim_for(row ? row : look_up(match->by_name, fold_key(user)));
    }
    char *name = name_of(user, id);
    struct claim claim = claim_by_site(match, name, id);
    free(name);
    return claim;
}

static struct claim *find_claims(const struct headings *book, const struct grade_list *grades)
{
    json_auto_t *by_id = json_object(), *by_login = json_object(), *by_name = json_object();
    struct match match = {book, by_id, by_login, by_name};
    for (size_t row = 0; row < book->csv.row_count; row++)
        if (headings_is_student(book, row))
            add_row(&match, row);
    struct claim *claims = memory_new(grades->count + 1, sizeof *claims);
    for (size_t i = 0; i < grades->count; i++)
        claims[i] = find_claim(&match, &grades->items[i]);
    return claims;
}

static void drop_contested(struct claim *claims, size_t count, size_t rows)
{
    size_t *claimants = memory_new(rows, sizeof *claimants);
    for (size_t i = 0; i < count; i++)
        claimants[claims[i].row]++;
    for (size_t i = 0; i < count; i++)
        if (claims[i].row && claimants[claims[i].row] > 1)
            claims[i] = (struct claim){.doubt = "another graded student fits the same row"};
    free(claimants);
}

const struct grade **match_rows(const struct headings *book, const struct grade_list *grades,
                                json_t *unmatched, json_t *warnings)
{
    struct claim *claims = find_claims(book, grades);
    drop_contested(claims, grades->count, book->csv.row_count);
    const struct grade **by_row = memory_new(book->csv.row_count, sizeof(struct grade *));
    for (size_t i = 0; i < grades->count; i++) {
        const struct grade *grade = &grades->items[i];
        if (!grade->counted.result.has_score)
            continue;
        if (claims[i].row)
            by_row[claims[i].row] = grade;
        else
            json_array_append_new(unmatched, json_string(grade->student.user));
        if (claims[i].doubt)
            json_array_append_new(warnings, json_sprintf("%s was not filled in: %s.",
                                                         grade->student.user, claims[i].doubt));
    }
    free(claims);
    return by_row;
}
