#include "gradebook/headings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "gradebook/shape.h"
#include "text/fold.h"

enum { HEADINGS_WITHIN_ROWS = 50, MOST_COLUMNS = 16384 };

/* As fold_key() gives them. These serve teachers' own lists; shape.c knows the sites' files. */
static const char *const headings[] = {
    [ROLE_NAME] = ("name,names,student,students,studentname,fullname,vollstandigername,nomcomplet,"
                   "nombrecompleto,姓名"),
    [ROLE_FIRST_NAME] = "firstname,first,givenname,forename,vorname,prenom,nombre,名",
    [ROLE_LAST_NAME] = ("lastname,last,surname,familyname,nachname,nom,nomdefamille,apellido,"
                        "apellidos,姓"),
    [ROLE_LOGIN] = "login,loginid,sisloginid,user,username,userid,netid,account,anmeldename",
    [ROLE_EMAIL] = "email,emailaddress,mail,emailadresse,adressedecourriel,direcciondecorreo",
    [ROLE_NUMBER] = "idnumber,studentid,studentnumber,sisuserid,matrikelnummer,学号",
    [ROLE_ID] = "id,siteid,identifier,identifiant,identificador",
    [ROLE_STATUS] = "status,statut,estado,stato",
    [ROLE_GROUP] = "group,gruppe,groupe,grupo",
    [ROLE_GRADE] = "grade,bewertung,note,calificacion",
    [ROLE_MAXIMUM] = "maximumgrade,bestwertung,notemaximale,calificacionmaxima",
    [ROLE_SUBMITTED] = "lastmodifiedsubmission",
    [ROLE_COMMENTS] = "feedbackcomments",
};

/* What teachers call the rows that they add under a list. */
static const char summaries[] = "total,totals,sum,average,classaverage,overallaverage,mean,median,"
                                "minimum,maximum,summe,gesamt,durchschnitt,mittelwert,moyenne,"
                                "promedio,media,totale,合计,平均";

static enum role role_of(const char *heading)
{
    char *key = fold_key(heading);
    enum role role = 0;
    while (role < ROLE_OTHER && !text_is_listed(key, headings[role], ","))
        role++;
    free(key);
    return role;
}

bool headings_role_identifies(enum role role)
{
    return role <= ROLE_ID;
}

bool headings_identify_students(const struct headings *book)
{
    for (enum role role = 0; headings_role_identifies(role); role++)
        if (book->columns[role] != HEADINGS_NONE)
            return true;
    return false;
}

static bool refuse_nameless(struct error *error)
{
    return error_set(error, "gradebook",
                     "no column says who the students are; give one the heading Name, Login or "
                     "Email");
}

/* The number of different roles that say who a student is, and what the rows below add. */
static int score_as_headings(const struct csv *csv, size_t row)
{
    unsigned found = 0;
    for (size_t i = 0; i < csv->rows[row].width && i < MOST_COLUMNS; i++) {
        enum role role = role_of(csv_text(csv, row, i));
        found |= headings_role_identifies(role) ? 1U << role : 0;
    }
    int named = __builtin_popcount(found), shaped = shape_score_headings(csv, row);
    /* A title such as "Name: Algorithms" also splits at a colon. */
    bool may_be_title = csv->delimiter == ':' && named == 1 && shaped == 0;
    return may_be_title ? 1 : 2 * (named + shaped);
}

/* Tries each delimiter on the first rows. Any error in them is met again in the full reading. */
static bool find_headings(struct headings *book, struct error *error)
{
    const struct csv blank = book->csv;
    int best = 0;
    for (const char *delimiter = ",;\t|:"; *delimiter; delimiter++) {
        struct csv start = blank;
        start.delimiter = *delimiter;
        csv_parse(&start, HEADINGS_WITHIN_ROWS, error);
        for (size_t row = 0; row < start.row_count; row++) {
            int score = score_as_headings(&start, row);
            if (score > best || (score == best && row < book->heading_row)) {
                best = score;
                book->heading_row = row;
                book->csv.delimiter = start.delimiter;
            }
        }
        csv_deinit(&start);
    }
    return best > 0 || refuse_nameless(error);
}

static bool find_roles(struct headings *book, struct error *error)
{
    book->width = book->csv.rows[book->heading_row].width;
    if (book->width > MOST_COLUMNS)
        return error_set(error, "limit", "a gradebook may have at most %d columns", MOST_COLUMNS);
    book->roles = memory_new(book->width, sizeof *book->roles);
    for (enum role role = 0; role < ROLE_OTHER; role++)
        book->columns[role] = HEADINGS_NONE;
    for (size_t i = book->width; i-- > 0;) {
        book->roles[i] = role_of(headings_heading(book, i));
        if (book->roles[i] != ROLE_OTHER)
            book->columns[book->roles[i]] = i;
    }
    return true;
}

bool headings_init(struct headings *book, const char *bytes, size_t length, const char *encoding,
                   struct error *error)
{
    *book = (struct headings){
        .csv = {.bytes = bytes, .length = length, .encoding = encoding},
        .points_row = HEADINGS_NONE,
    };
    if (!find_headings(book, error) || !csv_parse(&book->csv, SIZE_MAX, error) ||
        !find_roles(book, error))
        return false;
    shape_find(book);
    return headings_identify_students(book) || refuse_nameless(error);
}

void headings_deinit(struct headings *book)
{
    csv_deinit(&book->csv);
    free(book->roles);
    *book = (struct headings){0};
}

const char *headings_heading(const struct headings *book, size_t column)
{
    return csv_text(&book->csv, book->heading_row, column);
}

const char *headings_text(const struct headings *book, size_t row, enum role role)
{
    return csv_text(&book->csv, row, book->columns[role]);
}

static bool is_summary(const char *text)
{
    char *key = fold_key(text);
    bool listed = text_is_listed(key, summaries, ",");
    free(key);
    return listed;
}

/* A row that only repeats the headings is nobody, and so is one that only says "Total". */
bool headings_is_student(const struct headings *book, size_t row)
{
    if (row <= book->heading_row || row == book->points_row)
        return false;
    const char *last = NULL;
    size_t count = 0;
    for (enum role role = 0; headings_role_identifies(role); role++) {
        const char *text = headings_text(book, row, role);
        if (*text && strcmp(text, headings_text(book, book->heading_row, role)) != 0) {
            last = text;
            count++;
        }
    }
    return count > 1 || (count == 1 && !is_summary(last));
}

/* Beside a first name, and with no last name, "Name" is the surname unless it has both. */
char *headings_name(const struct headings *book, size_t row)
{
    const char *name = headings_text(book, row, ROLE_NAME);
    const char *first = headings_text(book, row, ROLE_FIRST_NAME);
    const char *last = headings_text(book, row, ROLE_LAST_NAME);
    if (!*last && strpbrk(name, " ,") && strstr(name, first))
        first = "";
    if (!*first && strpbrk(name, " ,") && strstr(name, last))
        last = "";
    first = *first || !*last ? first : name;
    last = *last ? last : name;
    return memory_printf("%s%s%s", first, *first && *last ? " " : "", last);
}

char *headings_label(const struct headings *book, size_t row)
{
    char *label = headings_name(book, row);
    for (enum role role = ROLE_LOGIN; !*label && headings_role_identifies(role); role++) {
        free(label);
        label = memory_strdup(headings_text(book, row, role));
    }
    return label;
}

char *headings_site_id(const struct headings *book, size_t row)
{
    const char *id = headings_text(book, row, ROLE_ID), *end = id + strlen(id);
    if (end - id > 2 && strcmp(end - 2, ".0") == 0)
        end -= 2;
    const char *digits = end;
    while (digits > id && isdigit((unsigned char)digits[-1]))
        digits--;
    return memory_string(digits, (size_t)(end - digits));
}
