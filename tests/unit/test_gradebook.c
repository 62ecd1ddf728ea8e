#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/datetime.h"
#include "base/memory.h"
#include "base/random.h"
#include "gradebook/gradebook.h"
#include "gradebook/worksheet.h"
#include "unit.h"
#include "wire/value.h"

#define CANVAS "Student,ID,SIS User ID,SIS Login ID,Section,"
#define WORKSHEET "Identifier,Full name,Status,Grade,Maximum Grade\n"

/* In `sheet`, <old|new> marks what must change. The other fields are JSON with ' for ". */
static const struct example {
    const char *sheet;
    const char *grades; /* [user, site_id, score] for each */
    const char *missing, *unmatched;
    const char *warning; /* part of one; NULL if there must be none */
    const char *column;
} examples[] = {
    {CANVAS "hw10 (7),hw1 (8),hw1 Current Score\n,,,,,,Manual Posting,\n"
            "    Points Possible,,,,,5.00,100.00,(read only)\n"
            "\"One, Student\",101,,s1,A,1.00,<|87.5>,3\n\"Two, Student\",102,,s2,A,,<|0>,\n"
            "\"Three, Student\",103,,s3,A,,4.00,\n\"One, Student\",104,,s4,A,,<|1>,\n",
     .grades = "['onestudent (101)','101',87.5],['s2',null,0],['s3',null,null],['nobody','9',5],"
               "['onestudent (104)','104',1]",
     "'Three, Student'", "'nobody'"},
    {CANVAS "Towers (8)\nPoints Possible,,,,,10\nA,1,,a,,<3|4>\n", .grades = "['a',null,4]",
     .warning = "out of 10"},
    {CANVAS "hw1 (8)\nA,1,,a,,<3|4>\nB,2,,b,,5.00\n", .grades = "['a',null,4],['b',null,5]",
     .warning = "Replaced 1 "},
    {CANVAS "hw1 (8)\nA,1,,a,,EX\n", .grades = "['a',null,4]", .warning = "excused"},
    {CANVAS "x (8)<|,hw1>\nPoints Possible,,,,,1<|,100>\nA,1,,a,,<|,4>\n\nB,2,,b<|,,,>",
     .grades = "['a',null,4]", "'B'", .warning = "added"},
    /* A namesake who has left the course, and a site's id that is only a login here. */
    {CANVAS "hw1 (8)\n\"One, Student\",1,,a,,\n", .grades = "['onestudent','2',4],['1',null,3]",
     "'One, Student'", "'onestudent','1'", "another site id"},

    {"\uFEFF" WORKSHEET "\"Participant 11\",\"Student One\",\"a\nb\",<|3>,100.00\n"
     "Participant 12,Student Two,,<|4.5>,100.00\n",
     .grades = "['Student One','11',3],['Participant','12',4.5]"},
    {"Identifier,Grade,Maximum Grade\nParticipant 1,<|3>,\"50,00\"\nParticipant "
     "2,<|\"1,5\">,\"50,00\"\n",
     .grades = "['Participant (1)','1',3],['Participant (2)','2',1.5]", .warning = "out of 50"},
    /* A group's number is not a participant's. */
    {"Identifier,Full name,Group,Grade\nParticipant 1,Student One,Student Pair,\n",
     .grades = "['Student Team','1',3]", "'Student One'", "'Student Team'", "another name"},
    {"Identifier,Group,Grade\nParticipant 1,B,\n", .grades = "['A','1',3]", "'Participant 1'",
     "'A'", "another name"},
    {"First name,Last name,ID number,Email address,Assignment: Towers (Real),"
     "Assignment: Towers (Percentage),Assignment: Towers (Feedback)\n"
     "Student,One,12,s1@example.org,<-|3>,-,\nStudent,Two,11,S2@example.org,<-|4>,-,\n",
     .grades = "['Student One','11',3],['s2',null,4]"},

    {"ID,Name,hw1\n1,Student One,<|3>\n2,Student Two,\n", .grades = "['Student One','2',3]",
     "'Student Two'"},
    {"Name,hw1\n\"Één, Élève\",<|1>\nStudent van Two,<|2>\nSTRASSE Ø,<|3>\n学生一,<|4>\n",
     .grades =
         "['eleve een',null,1],['vantwostudent','5',2],['O, Straße',null,3],['学生一',null,4]"},
    {"Name,Vorname,hw1\nEins,Student,<|1>\n", .grades = "['Student Eins',null,1],['eins',null,2]",
     .unmatched = "'eins'"},
    {"Name,hw1\nA B,\nB A,\n", .grades = "['A B',null,1]", "'A B','B A'", "'A B'", "several rows"},
    {"Name,hw1\nA B,\n", .grades = "['A B (1)','1',1],['A B (2)','2',null]", "'A B'", "'A B (1)'",
     "same row"},
    {"Email,hw1\na@x,\na@y,\n", .grades = "['a',null,1]", "'a@x','a@y'", "'a'", "several rows"},
    {"Login,hw1\na.b,\n", .grades = "['ab',null,1]", "'a.b'", "'ab'"},

    {"Course, autumn\r\r,,\rLogin,hw1,x\r\ra<|,1>\rLogin,hw1,x\rb,<|2>,,extra\r",
     .grades = "['a',null,1],['b',null,2]"},
    {"Login;hw1\r\na;<|1,5>\r\n", .grades = "['a',null,1.5]"},
    {"Login;x;hw1\na;2.25;<|1.5>", .grades = "['a',null,1.5]"},
    {"Name\thw1\nOne, Student\t<|1.5>\n", .grades = "['Student One',null,1.5]"},
    {"sep=:\nLogin:hw1\na:<|1>\n", .grades = "['a',null,1]"},
    {"\"Login\", \"x\", \"HW 1\"\n\"a\u00A0\", \"1,\"\"2\", <\"\"|\"1\">\n",
     .grades = "['a',null,1]"},
    {"Login<|,,hw1>\na,note<|,1>\n", .grades = "['a',null,1]", .warning = "added"},
    {"Login,hw1.5,hw1 comments,hw1 said,HW 1: Towers\na,,,a remark,<|1>\n",
     .grades = "['a',null,1]"},
    {"Login,hw1 again,hw1\na,,<|1>\n", .grades = "['a',null,1]"},
    {"Login,hw1 (1),hw1 (2)\na,,<|1>\n", .grades = "['a',null,1]", .column = "hw1 (2)"},
    {"Login,hw1<|,\"a,b\">\na,<|,1>\n", .grades = "['a',null,1]", .warning = "added",
     .column = "a,b"},

    /* Canvas's own rows are no students', and its totals are no assignments. */
    {CANVAS "HW1: Recursion (8),Total\n,,,,,Manual Posting,\nPoints Possible,,,,,100,(read only)\n"
            "A,1,,a,,<3|4>,\n",
     .grades = "['a',null,4]", .warning = "Replaced 1 "},
    {CANVAS "Towers<|,hw1>\nPoints Possible,,,,,(nur lesen)<|,100>\nA,1,,a,,7<|,4>\n",
     .grades = "['a',null,4]", .warning = "'Towers' is read-only"},
    {CANVAS "Towers<|,hw1>\nPoints Possible,,,,,<|,100>\nA,1,,a,,7<|,4>\n",
     .grades = "['a',null,4]", .warning = "added"},
    {CANVAS "hw1 (8)\n\"One, Student\",7.0,,a,,<|4>\n", .grades = "['onestudent','7',4]"},
    {CANVAS "Towers<|,hw1>\nA,1,,a,,7<|,4>\n", .grades = "['a',null,4]", .warning = "added"},
    {"Nr,Name,quiz,hw1\nStudent1,A B,7,<100|4>\n", .grades = "['A B',null,4]",
     .warning = "Replaced 1 "},
    {"Studente;Nr;Sezione;hw1 (8)\nPunti;;;100,00\nOne, Student;7;A;<|1,5>\n",
     .grades = "['onestudent','7',1.5]"},

    /* Moodle's export, whatever its language and delimiter. */
    {"First name;Last name;Assignment: hw1 (Real)\nA;B;<-|1.5>\n", .grades = "['A B','1',1.5]"},
    {"\"First name\":\"Last name\":\"Assignment: hw1 (Real)\"\nA:B:<-|1.5>\n",
     .grades = "['A B','1',1.5]"},
    {"Nome,Cognome,Posta,Compito: hw1 (Numerico),Compito: hw1 (Percentuale)\n"
     "A,B,a@example.org,<-|1.5>,-\nC,D,c@example.org,<-|2>,-\n",
     .grades = "['A B','1',1.5],['c',null,2]"},
    {"Vorname,Nachname,Aufgabe: hw1 (Prozentsatz),Aufgabe: hw1 (Punkte)\nA,B,-,<-|1>\n",
     .grades = "['A B','1',1]"},
    {"Vorname,Nachname,Aufgabe: hw1 (Prozentsatz)<|,hw1>\nA,B,-<|,1>\n", .grades = "['A B','1',1]",
     .warning = "does not hold points"},
    {"Etunimi,Sukunimi,Posti,Tehtävä: hw1 (Osuus),Tehtävä: hw1 (Luku),Yhteensä (Osuus)\n"
     "A,B,a@example.org,-,<-|1>,50.00 %\n",
     .grades = "['A B','1',1]"},
    {"\uFEFF名字,姓氏,邮件,作业：hw1（实数）,作业：hw1（百分比）\n甲,学生,a@example.org,<-|1>,-\n",
     .grades = "['学生甲','1',1]"},
    {"Login,hw1 (%),hw1 points\na,,<|1>\n", .grades = "['a',null,1]"},

    /* Its worksheet, and the groups there. */
    {"\uFEFF标识符,全名,状态,成绩,最高分\n参与人1,学生 甲,x,<|1.5>,100\n参与人2,学生 乙,x,,100\n",
     .grades = "['学生 甲','1',1.5],['学生 丙','2',1]", "'学生 乙'", "'学生 丙'", "another name"},
    {"Tunniste,Nimi,Tila,Ryhmä,Arvioija,Arvosana,Enintään\nOsallistuja7,A B,x,1,M,<|100>,100\n"
     "Osallistuja8,C D,x,1,M,<|100>,100\n",
     .grades = "['1','8',100]"},
    {"Identifier,Full name,Group,Grade\nParticipant 1,A B,R&D_1,<|3>\nParticipant 2,C D,Blue,<|4>\n"
     "Participant 3,E F,R&D_1,<|3>\nParticipant 4,G H,Green,\n",
     .grades = "['RD 1','2',3],['Blue','1',4],['green',null,5]", "'G H'", "'green'"},
    {"Identifier,Full name,Group,Grade\nParticipant 1,A B,Red,\nParticipant 2,C D,Red,<|3>\n",
     .grades = "['Red','7',3],['A B',null,4]", "'A B'", "'A B'", "for every member"},
    {"Identifier,Full name,Group,Grade\nParticipant 1,A B,Red,\nParticipant 2,C D,red,\n",
     .grades = "['Red','7',3]", "'A B','C D'", "'Red'", "several groups"},
    {"Identifier,Full name,Group,Grade\nParticipant 1,A B,Red,\n",
     .grades = "['Red (7)','7',3],['Red (8)','8',4]", "'A B'", "'Red (7)','Red (8)'", "same row"},
    {"Identifier,Full name,Group,Grade\nParticipant 1,A B,Red,<|3>\n",
     .grades = "['Red-A B','1',3]"},
    /* Another assignment's worksheet has other numbers. */
    {WORKSHEET "Participant 2,Student Two,,,100\n", .grades = "['Student Three','2',3]",
     "'Student Two'", "'Student Three'", "another name"},

    {"Name,hw1\nStu Dentone,\n学生 甲,\nStudenttwo,\n学生乙,<|4>\n",
     .grades = "['Student One',null,1],['学 生甲',null,2],['Student Two',null,3],['学生 乙','9',4]",
     "'Stu Dentone','学生 甲','Studenttwo'", "'Student One','学 生甲','Student Two'"},
    {"Name: Algorithms\nName,Email,hw1\nA B,,<|1>\nMedia,m@example.org,\nTotal:,,1\nAverage,,1\n",
     .grades = "['A B',null,1]", "'Media'"},
};

static json_t *parse_list(const char *items)
{
    char *text = memory_printf("[%s]", items ? items : "");
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *list = json_loads(text, 0, NULL);
    ck_assert_msg(list, "%s", text);
    free(text);
    return list;
}

/* The grades borrow their texts from the triples. */
static struct grade_list make_grades(const json_t *triples)
{
    struct grade_list list = {
        .assignment = "hw1", .title = "Towers", .possible = 100, .count = json_array_size(triples)};
    list.items = memory_new(list.count, sizeof *list.items);
    for (size_t i = 0; i < list.count; i++) {
        const json_t *triple = json_array_get(triples, i), *score = json_array_get(triple, 2);
        list.items[i] = (struct grade){
            .student = {.user = json_string_value(json_array_get(triple, 0)),
                        .site_id = json_string_value(json_array_get(triple, 1))},
            .counted.result = {.has_score = json_is_number(score),
                               .score = json_number_value(score)},
        };
    }
    return list;
}

/* The sheet before (side 0) or after (side 1). */
static struct buffer make_sheet(const char *marked, int side, const char *encoding)
{
    struct buffer text = {0}, out = {0};
    int within = -1;
    for (; *marked; marked++)
        if (strchr("<|>", *marked))
            within = *marked == '<' ? 0 : *marked == '|' ? 1 : -1;
        else if (within < 0 || within == side)
            buffer_append(&text, marked, 1);
    iconv_t converter = iconv_open(encoding, "UTF-8");
    size_t room = 2 * text.length + 2;
    char *in = text.data, *end = buffer_reserve(&out, room);
    ck_assert_uint_eq(iconv(converter, &in, &text.length, &end, &room), 0);
    out.length = (size_t)(end - out.data);
    iconv_close(converter);
    buffer_deinit(&text);
    return out;
}

static void check_report(const struct example *example, const json_t *result)
{
    json_auto_t *missing = parse_list(example->missing),
                *unmatched = parse_list(example->unmatched);
    char *all = json_dumps(result, 0);
    ck_assert_msg(json_equal(json_object_get(result, "missing"), missing), "%s", all);
    ck_assert_msg(json_equal(json_object_get(result, "unmatched"), unmatched), "%s", all);
    ck_assert_msg(example->warning ? strstr(all, example->warning) != NULL
                                   : json_array_size(json_object_get(result, "warnings")) == 0,
                  "%s", all);
    free(all);
}

/* Filling it in a second time must change nothing. */
static void check_example(const struct example *example, const char *encoding)
{
    json_auto_t *triples = parse_list(example->grades);
    SCOPED(grade_list) grades = make_grades(triples);
    struct buffer after = make_sheet(example->sheet, 1, encoding);
    for (int side = 0; side <= 1; side++) {
        struct buffer in = make_sheet(example->sheet, side, encoding), out = {0};
        struct error error;
        json_auto_t *result =
            gradebook_fill(in.data, in.length, &grades, example->column, &out, &error);
        ck_assert_msg(result, "%s", error.message);
        ck_assert_msg(out.length == after.length && memcmp(out.data, after.data, out.length) == 0,
                      "%s: %s", encoding, buffer_string(&out));
        if (side == 0)
            check_report(example, result);
        buffer_deinit(&in);
        buffer_deinit(&out);
    }
    buffer_deinit(&after);
}

START_TEST(only_the_right_cells_change)
{
    check_example(&examples[_i], "UTF-8");
    check_example(&examples[_i], "UTF-16LE");
    check_example(&examples[_i], "UTF-16BE");
}

static const char *const names[][2] = {
    {"CP1252", "Élève Über"},  {"MACINTOSH", "Élève Über"}, {"CP850", "Élève Über"},
    {"CP1250", "Žák Třetí"},   {"CP1251", "Студент Один"},  {"CP1253", "Μαθητής Ένα"},
    {"CP1254", "Öğrenci Beş"}, {"GBK", "学生甲"},           {"BIG5", "學生甲"},
    {"CP932", "学生ソ"},       {"CP949", "학생하나"},       {"UTF-16", "学生甲"},
};

START_TEST(names_are_found_in_any_code_page)
{
    char *sheet = memory_printf("Name,hw1\r\n%s,<|7>\r\n", names[_i][1]);
    char *grades = memory_printf("['%s',null,7]", names[_i][1]);
    check_example(&(struct example){.sheet = sheet, .grades = grades}, names[_i][0]);
    free(sheet);
    free(grades);
}

static const struct {
    const char *sheet, *column, *message;
} refusals[] = {
    {"", NULL, "empty"},
    {"PK\3\4Name,hw1", NULL, ".xlsx"},
    {"a,b\n1,2\n", NULL, "who the students are"},
    {"Name,hw1\na,1\n\"b,2\n", NULL, "row 3"},
    {"Name,hw1 (1),Towers (2)\n", NULL, "--column, since several fit: 'hw1 (1)', 'Towers (2)'"},
    {"Name,hw1 part a,hw1 part b\n", NULL, "several fit"},
    {CANVAS "HW1: Recursion (8),HW1 Quiz (9)\n,,,,,Manual Posting,\n", NULL, "several fit"},
    {CANVAS "HW1 Final (8),HW1 Quiz (9)\n", NULL, "several fit"},
    {"Name,Assignment: Recursion (Real),HW1 total (Real)\n", NULL, "may be a total"},
    {CANVAS "HW1 Feedback (8)\n", NULL, "may be another assignment's"},
    {CANVAS "HW1 Quiz (8)\nÉlève,1,,,,7\n", NULL, "'HW1 Quiz (8)', holds other scores"},
    {CANVAS "Score\nPoints Possible,,,,,(read only)\n", "Score", "read-only"},
    {"Name,hw1\nÉlève,5 %\n", "hw1", "does not hold points"},
    {"Name,hw1\n", "name", "says who"},
    {"Name,hw1\n", "=1+1", "formula"},
    {"Name,hw1\n\xC9l\xE8ve,\n", "成绩", "encoding"},
};

START_TEST(what_cannot_be_filled_is_refused)
{
    json_auto_t *triples = parse_list("['Élève',null,1]");
    SCOPED(grade_list) grades = make_grades(triples);
    struct buffer out = {0};
    struct error error;
    const char *sheet = refusals[_i].sheet;
    ck_assert(!gradebook_fill(sheet, strlen(sheet), &grades, refusals[_i].column, &out, &error));
    ck_assert_msg(strstr(error.message, refusals[_i].message), "%s", error.message);
    buffer_deinit(&out);
}

START_TEST(with_no_grades_a_damaged_sheet_stays_as_it_is)
{
    static const char noise[] = "\",;\t\r\n \0\xFF\xC3";
    json_auto_t *triples = parse_list("");
    SCOPED(grade_list) grades = make_grades(triples);
    uint64_t seed = (uint64_t)_i;
    for (int round = 0; round < 40; round++) {
        struct buffer in = make_sheet(examples[_i].sheet, 1, round % 2 ? "UTF-8" : "UTF-16LE"),
                      out = {0};
        for (int i = 0; i < 3; i++)
            in.data[random_below(&seed, (int)in.length)] =
                noise[random_below(&seed, sizeof noise - 1)];
        struct error error;
        json_auto_t *result = gradebook_fill(in.data, in.length, &grades, NULL, &out, &error);
        bool kept = result && json_array_size(json_object_get(result, "warnings")) == 0;
        require(!kept || (out.length == in.length && memcmp(out.data, in.data, in.length) == 0),
                "round %d", round);
        buffer_deinit(&in);
        buffer_deinit(&out);
    }
}

static const struct {
    const char *text, *utc; /* NULL if it must be refused */
} times[] = {
    {"Sunday, 4 October 2026, 10:00 AM", "10:00"},
    {"Sunday, October 4, 2026, 12:05 AM", "00:05"},
    {"Sunday, 4 October 2026, 15:00 PM", "15:00"},
    {"Sonntag, 4. Oktober 2026, 22:30", "22:30"},
    {"domingo, 4 de octubre de 2026, 3:00 p. m.", "15:00"},
    {"dimanche 4 octobre 2026, 12:00", "12:00"},
    {"2026年10月4日 星期日 下午3:00", "15:00"},
    {"04.10.2026 09:00", "09:00"},
    {"2026-10-04 09:00:30", "09:00:30"},
    {"04/10/2026 10:00", NULL},
    {"4 listopada 2026, 10:00", NULL},
    {"4 Ekim 2026, 3:00 ÖS", NULL},
    {"4 October 2026", NULL},
    {"31 September 2026, 10:00", NULL},
};

START_TEST(a_worksheets_time_is_read_or_refused)
{
    struct error error;
    int64_t seconds, expected;
    bool read = worksheet_parse_time(times[_i].text, "UTC", &seconds, &error);
    ck_assert_msg(read == (times[_i].utc != NULL), "%s", times[_i].text);
    if (!read)
        return;
    char *utc = memory_printf("2026-10-04 %s UTC", times[_i].utc);
    ck_assert(datetime_parse(utc, DATETIME_FIRST_SECOND, &expected, &error));
    ck_assert_int_eq(seconds, expected);
    free(utc);
}

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_the_right_cells_change, 0, LENGTH_OF(examples));
    tcase_add_loop_test(tests, a_worksheets_time_is_read_or_refused, 0, LENGTH_OF(times));
    tcase_add_loop_test(tests, names_are_found_in_any_code_page, 0, LENGTH_OF(names));
    tcase_add_loop_test(tests, what_cannot_be_filled_is_refused, 0, LENGTH_OF(refusals));
    tcase_add_loop_test(tests, with_no_grades_a_damaged_sheet_stays_as_it_is, 0,
                        LENGTH_OF(examples));
}
