#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "assignment/datetime.h"
#include "base/memory.h"
#include "unit.h"

static void move_to_berlin(void)
{
    setenv("TZ", "Europe/Berlin", 1);
    tzset();
}

/* A deadline as written, and as the daemon's clocks show it. */
static const char *const deadlines[][2] = {
    {"2027-01-15 23:59", "2027-01-15 23:59:59 CET"},
    {"2027-01-15", "2027-01-15 23:59:59 CET"},
    {"2027/1/5, 9:00:00", "2027-01-05 09:00:00 CET"},
    {"5.1.2027 9:00", "2027-01-05 09:00:59 CET"},
    {"5 January 2027", "2027-01-05 23:59:59 CET"},
    {"jan 5, 2027 9:00\tam", "2027-01-05 09:00:59 CET"},
    {"2027-07-15 11:59 PM", "2027-07-15 23:59:59 CEST"},
    {"2027-01-15 12:00:00 am", "2027-01-15 00:00:00 CET"},
    {"2027-01-15T12:00:00Z", "2027-01-15 13:00:00 CET"},
    {"2027-01-15 12:00 UTC-5", "2027-01-15 18:00:59 CET"},
    {"2027-01-15 12:00:00 +0530", "2027-01-15 07:30:00 CET"},
    {"2027-03-20 12:00:00 America/New_York", "2027-03-20 17:00:00 CET"},
    {"2027-10-31 02:30:00 CEST", "2027-10-31 02:30:00 CEST"},
    {"2028-02-29 00:00:00", "2028-02-29 00:00:00 CET"},
};

START_TEST(a_deadline_is_read_and_shown_in_our_zone)
{
    int64_t seconds;
    struct error error;
    char text[DATETIME_SIZE];
    move_to_berlin();
    require(datetime_parse(deadlines[_i][0], DATETIME_LAST_SECOND, &seconds, &error), "%s",
            error.message);
    ck_assert_str_eq(datetime_format(seconds, text), deadlines[_i][1]);
}
END_TEST

START_TEST(a_time_of_receipt_takes_its_first_second)
{
    int64_t seconds;
    struct error error;
    ck_assert(datetime_parse("2027-01-15 23:59 UTC", DATETIME_FIRST_SECOND, &seconds, &error));
    ck_assert_int_eq(seconds, 1800057540);
}
END_TEST

static const char *const mistakes[][2] = {
    {"", "not a time"},
    {"01/02/2027", "year first"},
    {"01/02/27", "year first"},
    {"Jan 15 23:59", "year first"},
    {"2027-01-15 13:00 pm", "not a time"},
    {"2027-02-29", "no such time"},
    {"2027-01-15 24:00", "no such time"},
    {"2027-01-15 12:00 EST", "not a zone"},
    {"2027-01-15 12:00 Europe/Nowhere", "not a zone"},
    {"2027-01-15 12:00 +25:00", "not a zone"},
    {"2027-03-28 02:30", "never"},
    {"2027-10-31 02:30", "twice"},
};

START_TEST(a_doubtful_time_is_refused)
{
    int64_t seconds;
    struct error error;
    move_to_berlin();
    ck_assert(!datetime_parse(mistakes[_i][0], DATETIME_LAST_SECOND, &seconds, &error));
    require(strstr(error.message, mistakes[_i][1]), "%s", error.message);
}
END_TEST

void unit_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_deadline_is_read_and_shown_in_our_zone, 0, LENGTH_OF(deadlines));
    tcase_add_test(tests, a_time_of_receipt_takes_its_first_second);
    tcase_add_loop_test(tests, a_doubtful_time_is_refused, 0, LENGTH_OF(mistakes));
}
