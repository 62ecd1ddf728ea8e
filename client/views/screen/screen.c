#include "views/screen/screen.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "views/screen/colours.h"
#include "views/screen/tty.h"
#include "views/text/terminal.h"

#define NO_TERMINAL "no-terminal"

enum { ESCAPE_DELAY_MS = 100 };

static FILE *open_keyboard(struct error *error)
{
    FILE *keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    if (!keyboard)
        error_set(error, NO_TERMINAL, "this command needs a terminal to read keys from");
    return keyboard;
}

static void close_keyboard(FILE *keyboard)
{
    if (keyboard && keyboard != stdin)
        fclose(keyboard);
}

bool screen_check(struct error *error)
{
    const char *kind = getenv("TERM");
    if (!isatty(STDOUT_FILENO))
        return error_set(error, NO_TERMINAL,
                         "this command needs a terminal, and its output is not one; in a script, "
                         "use move, history or solve");
    if (!tty_can_draw())
        return error_set(error, NO_TERMINAL,
                         "cannot draw on a terminal of the kind '%s'; try with TERM=xterm",
                         kind ? kind : "");
    FILE *keyboard = open_keyboard(error);
    bool found = keyboard != NULL;
    close_keyboard(keyboard);
    return found;
}

static void set_modes(struct screen *screen)
{
    cbreak();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(ESCAPE_DELAY_MS);
    curs_set(0);
    screen->unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    screen->colour = terminal_has_colour(stdout) && colours_init();
}

bool screen_open(struct screen *screen, struct error *error)
{
    *screen = (struct screen){0};
    if (!screen_check(error) || !(screen->keyboard = open_keyboard(error)))
        return false;
    setlocale(LC_CTYPE, "");
    tty_enable_restore(); /* first, or curses would put in handlers of its own */
    screen->curses = newterm(NULL, stdout, screen->keyboard);
    if (!screen->curses) {
        screen_close(screen);
        return error_set(error, NO_TERMINAL, "cannot set up the terminal");
    }
    set_modes(screen);
    return true;
}

void screen_close(struct screen *screen)
{
    if (screen->curses) {
        endwin();
        delscreen(screen->curses);
    }
    tty_disable_restore();
    close_keyboard(screen->keyboard);
    setlocale(LC_CTYPE, "C");
    *screen = (struct screen){0};
}

struct area screen_begin(void)
{
    erase();
    return (struct area){.rows = LINES, .columns = COLS};
}

void screen_show(void)
{
    refresh();
}

void screen_reverse_row(int row)
{
    mvchgat(row, 0, -1, A_REVERSE, 0, NULL);
}
