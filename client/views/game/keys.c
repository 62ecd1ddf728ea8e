#include "views/game/keys.h"

#include <curses.h>
#include <poll.h>

#include "base/memory.h"

enum { ESCAPE = 27, CONTROL_D = 4, CONTROL_L = 12, DELETE = 127 };

static const struct {
    int code, key;
} translations[] = {
    {KEY_LEFT, KEYS_LEFT},     {KEY_RIGHT, KEYS_RIGHT},     {KEY_UP, KEYS_UP},
    {KEY_DOWN, KEYS_DOWN},     {KEY_HOME, KEYS_HOME},       {KEY_END, KEYS_END},
    {KEY_PPAGE, KEYS_PAGE_UP}, {KEY_NPAGE, KEYS_PAGE_DOWN}, {KEY_ENTER, KEYS_ENTER},
    {'\n', KEYS_ENTER},        {KEY_F(1), KEYS_HELP},       {KEY_BACKSPACE, KEYS_BACKSPACE},
    {DELETE, KEYS_BACKSPACE},  {'\b', KEYS_BACKSPACE},      {CONTROL_D, KEYS_QUIT},
};

/* A sequence that curses does not know is read whole, or its letters would pass for pegs. */
static int read_escape(void)
{
    static const int arrows[] = {KEYS_UP, KEYS_DOWN, KEYS_RIGHT, KEYS_LEFT};
    int code = getch();
    if (code != '[' && code != 'O') {
        if (code != ERR)
            ungetch(code);
        return KEYS_ESCAPE;
    }
    do
        code = getch();
    while (code >= ' ' && code < '@');
    return code >= 'A' && code <= 'D' ? arrows[code - 'A'] : KEYS_NONE;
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
    return code >= ' ' && code < DELETE ? code : KEYS_NONE;
}

int keys_wait(const struct screen *screen, int other, int timeout_ms)
{
    int code = getch();
    if (code != ERR)
        return translate(code);
    /* The wait is bounded because a resize that comes just before it does not interrupt it. */
    struct pollfd watches[] = {{.fd = fileno(screen->keyboard), .events = POLLIN},
                               {.fd = other, .events = POLLIN}};
    poll(watches, LENGTH_OF(watches),
         timeout_ms < KEYS_LONGEST_WAIT_MS ? timeout_ms : KEYS_LONGEST_WAIT_MS);
    return watches[0].revents & (POLLHUP | POLLERR | POLLNVAL) ? KEYS_QUIT : translate(getch());
}
