#include "views/screen/class_screen.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "text/unicode.h"
#include "views/screen/key_help.h"
#include "views/screen/keyboard.h"
#include "views/screen/screen_text.h"
#include "views/text/report_text.h"
#include "wire/value.h"

enum { HEAD_ROWS = 3, FOOT_ROWS = 1, GAP = 2, CELL_SIZE = 256 };
enum { USER, STATE, LAB, MOVES, TO_GO, SESSION, PUZZLE, REFUSED, HINTS, COLUMNS };

/* In order of importance: a narrow screen loses the last. Widths are the most that each takes. */
static const struct {
    const char *heading;
    int width;
    bool right;
} columns[COLUMNS] = {
    [USER] = {"USER", 20, false},     [STATE] = {"STATE", 16, false},
    [LAB] = {"LAB", 8, false},        [MOVES] = {"MOVES", 8, true},
    [TO_GO] = {"TO GO", 8, true},     [SESSION] = {"SESSION", 20, false},
    [PUZZLE] = {"PUZZLE", 40, false}, [REFUSED] = {"REFUSED", 7, true},
    [HINTS] = {"HINTS", 5, true},
};

static const struct {
    const char *name;
    enum tone tone;
} activities[] = {
    [ACTIVITY_STUCK] = {"stuck", TONE_BAD},
    [ACTIVITY_NOT_STARTED] = {"not started", TONE_FAIR},
    [ACTIVITY_PLAYING] = {"playing", TONE_PLAIN},
    [ACTIVITY_SOLVED] = {"solved", TONE_GOOD},
    [ACTIVITY_AWAY] = {"away", TONE_FAINT},
};

struct row {
    char cells[COLUMNS][CELL_SIZE];
};

static void describe_state(const struct class_status *status, const struct class_member *member,
                           char *text)
{
    json_int_t seconds = status->now - member->progress_at;
    if (member->activity == ACTIVITY_STUCK && seconds >= 60)
        text_format(text, CELL_SIZE, "stuck %lld min", seconds / 60);
    else
        text_format(text, CELL_SIZE, "%s",
                    member->activity == ACTIVITY_SOLVED ? value_text(member->report, "verdict")
                                                        : activities[member->activity].name);
}

/* The puzzle that they are on, or with no session the one that they would get. */
static void describe_place(const json_t *lab, char *text)
{
    json_int_t finished = value_integer(lab, "finished"), total = value_integer(lab, "total");
    if (finished >= total)
        text_format(text, CELL_SIZE, "done");
    else
        text_format(text, CELL_SIZE, "%lld/%lld",
                    value_has(lab, "place") ? value_integer(lab, "place") : finished + 1, total);
}

static void fill_row(struct row *row, const struct class_status *status,
                     const struct class_member *member)
{
    const json_t *report = member->report;
    const char *session = value_text(report, "session"), *slash = strchr(session, '/');
    memset(row, 0, sizeof *row);
    text_format(row->cells[USER], CELL_SIZE, "%s", value_text(report, "owner"));
    describe_state(status, member, row->cells[STATE]);
    if (value_has(report, "lab"))
        describe_place(json_object_get(report, "lab"), row->cells[LAB]);
    if (!value_has(report, "session"))
        return;
    text_format(row->cells[MOVES], CELL_SIZE, "%lld", value_integer(report, "moves"));
    text_format(row->cells[TO_GO], CELL_SIZE, "%s",
                value_has(report, "remaining") ? value_text(report, "remaining") : "?");
    text_format(row->cells[REFUSED], CELL_SIZE, "%lld", value_integer(report, "rejected"));
    text_format(row->cells[HINTS], CELL_SIZE, "%lld", value_integer(report, "hints"));
    text_format(row->cells[SESSION], CELL_SIZE, "%s", slash ? slash + 1 : session);
    report_text_describe_puzzle(report, NULL, row->cells[PUZZLE], CELL_SIZE);
}

static void widen(int widths[COLUMNS], const struct row *row)
{
    for (int i = 0; i < COLUMNS; i++) {
        int width = unicode_width(row->cells[i]);
        width = width < columns[i].width ? width : columns[i].width;
        widths[i] = width > widths[i] ? width : widths[i];
    }
}

static void draw_row(struct screen_text cursor, const struct row *row, const int widths[COLUMNS],
                     enum tone tone)
{
    for (int i = 0; i < COLUMNS && cursor.column < cursor.end - GAP; i++) {
        if (widths[i] == 0)
            continue;
        if (columns[i].right && cursor.column + widths[i] > cursor.end)
            return; /* half a number would mislead */
        int slack = widths[i] - unicode_width(row->cells[i]);
        slack = columns[i].right && slack > 0 ? slack : 0;
        cursor.column += slack;
        bool coloured = i <= STATE || tone == TONE_STRONG || tone == TONE_FAINT;
        screen_text_write_field(&cursor, coloured ? tone : TONE_PLAIN, row->cells[i],
                                widths[i] - slack);
        cursor.column += GAP;
    }
}

static void draw_table(const struct class_status *status, const struct class_member *members,
                       int count, struct screen_text cursor)
{
    struct row headings, row;
    int widths[COLUMNS] = {0};
    for (int i = 0; i < COLUMNS; i++)
        text_format(headings.cells[i], CELL_SIZE, "%s", columns[i].heading);
    for (int i = 0; i < count; i++) {
        fill_row(&row, status, &members[i]);
        widen(widths, &row);
    }
    if (widths[LAB] == 0)
        headings.cells[LAB][0] = '\0';
    widen(widths, &headings);
    draw_row(cursor, &headings, widths, TONE_STRONG);
    for (int i = 0; i < count; i++) {
        cursor.row++;
        fill_row(&row, status, &members[i]);
        draw_row(cursor, &row, widths, activities[members[i].activity].tone);
    }
}

static void draw_totals(const struct class_status *status, struct screen_text cursor)
{
    size_t totals[LENGTH_OF(activities)] = {0};
    char text[64];
    for (size_t i = 0; i < status->count; i++)
        totals[status->members[i].activity]++;
    screen_text_write(&cursor, TONE_STRONG, "The class:");
    for (size_t i = 0; i < LENGTH_OF(activities); i++) {
        if (i == ACTIVITY_NOT_STARTED && !status->expected)
            continue;
        screen_text_write(&cursor, TONE_PLAIN, i ? ", " : " ");
        screen_text_write(&cursor, totals[i] ? activities[i].tone : TONE_FAINT,
                          text_format(text, sizeof text, "%zu %s", totals[i], activities[i].name));
    }
}

static int index_of_chosen(const struct class_screen *table, const struct class_status *status)
{
    const struct class_member *member = class_status_find(status, table->chosen);
    return member ? (int)(member - status->members) : 0;
}

static int clamp(int value, int least, int most)
{
    return value < least ? least : value > most ? most : value;
}

void class_screen_draw(struct class_screen *table, const struct class_status *status,
                       const struct screen *screen, const char *warning)
{
    static const struct key_help key_help[] = {{"arrows", "choose and scroll", ""},
                                               {"Enter", "open the board", ""},
                                               {"q", "quit", ""},
                                               {0}};
    int chosen = index_of_chosen(table, status);
    struct area page = screen_begin();
    struct screen_text cursor = {screen, 0, 1, page.columns};
    int count = (int)status->count, rows = page.rows - HEAD_ROWS - FOOT_ROWS;
    table->rows = rows < count ? rows : count;
    table->scroll =
        clamp(clamp(table->scroll, chosen - table->rows + 1, chosen), 0, count - table->rows);
    if (warning)
        screen_text_wrap(cursor, TONE_FAIR, warning, HEAD_ROWS - 1);
    else
        draw_totals(status, cursor);
    cursor.row = HEAD_ROWS - 1;
    if (table->rows > 0)
        draw_table(status, status->members + table->scroll, table->rows, cursor);
    else if (count == 0)
        screen_text_write(&cursor, TONE_FAINT, "Nobody has played lately.");
    if (table->rows > 0)
        screen_reverse_row(HEAD_ROWS + chosen - table->scroll);
    key_help_draw_bar(key_help, screen, page);
    screen_show();
}

void class_screen_press(struct class_screen *table, const struct class_status *status, int key)
{
    int count = (int)status->count;
    if (key == KEYBOARD_NONE || count == 0)
        return;
    int index = index_of_chosen(table, status) + (key == KEYBOARD_DOWN) - (key == KEYBOARD_UP) +
                table->rows * ((key == KEYBOARD_PAGE_DOWN) - (key == KEYBOARD_PAGE_UP)) +
                count * ((key == KEYBOARD_END) - (key == KEYBOARD_HOME));
    text_format(table->chosen, sizeof table->chosen, "%s",
                value_text(status->members[clamp(index, 0, count - 1)].report, "owner"));
}
