#include "views/screen/keyboard.h"

#include <curses.h>
#include <poll.h>

#include "base/memory.h"

enum { ESCAPE = 27, CONTROL_D = 4, CONTROL_L = 12, DELETE = 127 };

static const struct {
    int code, key;
} translations[] = {
    {KEY_LEFT, KEYBOARD_LEFT},     {KEY_RIGHT, KEYBOARD_RIGHT},
    {KEY_UP, KEYBOARD_UP},         {KEY_DOWN, KEYBOARD_DOWN},
    {KEY_HOME, KEYBOARD_HOME},     {KEY_END, KEYBOARD_END},
    {KEY_PPAGE, KEYBOARD_PAGE_UP}, {KEY_NPAGE, KEYBOARD_PAGE_DOWN},
    {KEY_ENTER, KEYBOARD_ENTER},   {'\n', KEYBOARD_ENTER},
    {KEY_F(1), KEYBOARD_HELP},     {KEY_BACKSPACE, KEYBOARD_BACKSPACE},
    {DELETE, KEYBOARD_BACKSPACE},  {'\b', KEYBOARD_BACKSPACE},
    {CONTROL_D, KEYBOARD_QUIT},
};

/* A sequence that curses does not know is read whole, or its letters would pass for pegs. */
static int read_escape(void)
{
    static const int arrows[] = {KEYBOARD_UP, KEYBOARD_DOWN, KEYBOARD_RIGHT, KEYBOARD_LEFT};
    int code = getch();
    if (code != '[' && code != 'O') {
        if (code != ERR)
            ungetch(code);
        return KEYBOARD_ESCAPE;
    }
    do
        code = getch();
    while (code >= ' ' && code < '@');
    return code >= 'A' && code <= 'D' ? arrows[code - 'A'] : KEYBOARD_NONE;
}

static int translate(int code)
{
    if (code == ESCAPE)
        return read_escape();
    if (code == CONTROL_L)
        clearok(curscr, true);
    for (size_t i = 0; i < LENGTH_OF(translations); i++)
        if (translations[i].code == code)
            return translations[i].key;
    if (code >= 'A' && code <= 'Z')
        return code - 'A' + 'a';
    return code >= ' ' && code < DELETE ? code : KEYBOARD_NONE;
}

int keyboard_wait(const struct screen *screen, int other, int timeout_ms)
{
    int code = getch();
    if (code != ERR)
        return translate(code);
    /* The wait is bounded because a resize that comes just before it does not interrupt it. */
    struct pollfd watches[] = {{.fd = fileno(screen->keyboard), .events = POLLIN},
                               {.fd = other, .events = POLLIN}};
    poll(watches, LENGTH_OF(watches),
         timeout_ms < KEYBOARD_LONGEST_WAIT_MS ? timeout_ms : KEYBOARD_LONGEST_WAIT_MS);
    return watches[0].revents & (POLLHUP | POLLERR | POLLNVAL) ? KEYBOARD_QUIT : translate(getch());
}
