#include "views/room.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "views/game/keys.h"
#include "views/game/legend.h"
#include "views/game/pen.h"
#include "views/summary.h"
#include "wire/value.h"

enum { HEAD_ROWS = 3, FOOT_ROWS = 1, GAP = 2, CELL_SIZE = 256 };
enum { USER, STATE, MOVES, TO_GO, SESSION, PUZZLE, REFUSED, HINTS, COLUMNS };

/* In order of importance: a narrow screen loses the last. Widths are the most that each takes. */
static const struct {
    const char *heading;
    int width;
    bool right;
} columns[COLUMNS] = {
    [USER] = {"USER", 20, false},       [STATE] = {"STATE", 16, false},
    [MOVES] = {"MOVES", 8, true},       [TO_GO] = {"TO GO", 8, true},
    [SESSION] = {"SESSION", 20, false}, [PUZZLE] = {"PUZZLE", 40, false},
    [REFUSED] = {"REFUSED", 7, true},   [HINTS] = {"HINTS", 5, true},
};

static const struct {
    const char *name;
    enum tone tone;
} standings[] = {
    [STANDING_STUCK] = {"stuck", TONE_BAD},
    [STANDING_PLAYING] = {"playing", TONE_PLAIN},
    [STANDING_SOLVED] = {"solved", TONE_GOOD},
    [STANDING_AWAY] = {"away", TONE_FAINT},
};

struct row {
    char cells[COLUMNS][CELL_SIZE];
};

static void describe_state(const struct seating *seating, const struct seat *seat, char *text)
{
    json_int_t seconds = seating->now - seat->progress_at;
    if (seat->standing == STANDING_STUCK && seconds >= 60)
        text_format(text, CELL_SIZE, "stuck %lld min", seconds / 60);
    else
        text_format(text, CELL_SIZE, "%s",
                    seat->standing == STANDING_SOLVED ? value_text(seat->report, "verdict")
                                                      : standings[seat->standing].name);
}

static void fill_row(struct row *row, const struct seating *seating, const struct seat *seat)
{
    const json_t *report = seat->report;
    const char *session = value_text(report, "session"), *slash = strchr(session, '/');
    text_format(row->cells[USER], CELL_SIZE, "%s", value_text(report, "owner"));
    describe_state(seating, seat, row->cells[STATE]);
    text_format(row->cells[MOVES], CELL_SIZE, "%lld", value_integer(report, "moves"));
    text_format(row->cells[TO_GO], CELL_SIZE, "%s",
                value_has(report, "remaining") ? value_text(report, "remaining") : "?");
    text_format(row->cells[REFUSED], CELL_SIZE, "%lld", value_integer(report, "rejected"));
    text_format(row->cells[HINTS], CELL_SIZE, "%lld", value_integer(report, "hints"));
    text_format(row->cells[SESSION], CELL_SIZE, "%s", slash ? slash + 1 : session);
    summary_describe_puzzle(report, NULL, row->cells[PUZZLE], CELL_SIZE);
}

static void widen(int widths[COLUMNS], const struct row *row)
{
    for (int i = 0; i < COLUMNS; i++) {
        int width = terminal_width_of(row->cells[i]);
        width = width < columns[i].width ? width : columns[i].width;
        widths[i] = width > widths[i] ? width : widths[i];
    }
}

static void draw_row(struct pen pen, const struct row *row, const int widths[COLUMNS],
                     enum tone tone)
{
    for (int i = 0; i < COLUMNS && pen.column < pen.end - GAP; i++, pen.column += GAP) {
        if (columns[i].right && pen.column + widths[i] > pen.end)
            return; /* half a number would mislead */
        int slack = widths[i] - terminal_width_of(row->cells[i]);
        slack = columns[i].right && slack > 0 ? slack : 0;
        pen.column += slack;
        bool coloured = i <= STATE || tone == TONE_STRONG || tone == TONE_FAINT;
        pen_write_field(&pen, coloured ? tone : TONE_PLAIN, row->cells[i], widths[i] - slack);
    }
}

static void draw_table(const struct seating *seating, const struct seat *seats, int count,
                       struct pen pen)
{
    struct row headings, row;
    int widths[COLUMNS] = {0};
    for (int i = 0; i < COLUMNS; i++)
        text_format(headings.cells[i], CELL_SIZE, "%s", columns[i].heading);
    widen(widths, &headings);
    for (int i = 0; i < count; i++) {
        fill_row(&row, seating, &seats[i]);
        widen(widths, &row);
    }
    draw_row(pen, &headings, widths, TONE_STRONG);
    for (int i = 0; i < count; i++) {
        pen.row++;
        fill_row(&row, seating, &seats[i]);
        draw_row(pen, &row, widths, standings[seats[i].standing].tone);
    }
}

static void draw_totals(const struct seating *seating, struct pen pen)
{
    size_t totals[LENGTH_OF(standings)] = {0};
    char text[64];
    for (size_t i = 0; i < seating->count; i++)
        totals[seating->seats[i].standing]++;
    pen_write(&pen, TONE_STRONG, "The room:");
    for (size_t i = 0; i < LENGTH_OF(standings); i++) {
        pen_write(&pen, TONE_PLAIN, i ? ", " : " ");
        pen_write(&pen, totals[i] ? standings[i].tone : TONE_FAINT,
                  text_format(text, sizeof text, "%zu %s", totals[i], standings[i].name));
    }
}

void room_draw(struct room *room, const struct seating *seating, const struct screen *screen,
               const char *warning)
{
    static const struct legend legend[] = {{"arrows", "scroll", ""}, {"q", "quit", ""}, {0}};
    struct area page = screen_begin();
    struct pen pen = {screen, 0, 1, page.columns};
    int count = (int)seating->count, rows = page.rows - HEAD_ROWS - FOOT_ROWS;
    room->rows = rows < count ? rows : count;
    room->scroll = room->scroll < count - room->rows ? room->scroll : count - room->rows;
    if (warning)
        pen_wrap(pen, TONE_FAIR, warning, HEAD_ROWS - 1);
    else
        draw_totals(seating, pen);
    pen.row = HEAD_ROWS - 1;
    if (room->rows > 0)
        draw_table(seating, seating->seats + room->scroll, room->rows, pen);
    else if (count == 0)
        pen_write(&pen, TONE_FAINT, "Nobody has played lately.");
    legend_draw_bar(room->rows < count ? legend : legend + 1, screen, page);
    screen_show();
}

void room_press(struct room *room, int key)
{
    room->scroll += (key == KEYS_DOWN) - (key == KEYS_UP) +
                    room->rows * ((key == KEYS_PAGE_DOWN) - (key == KEYS_PAGE_UP));
    if (room->scroll < 0 || key == KEYS_HOME)
        room->scroll = 0;
}
