#include "views/screen/terminal_restore.h"

#include <signal.h>
#include <termios.h>
#include <unistd.h>

#include "base/memory.h"
#include "views/screen/terminfo.h"

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGSEGV};

/* A handler has no context and may not call curses, so all that it needs is made ready here. */
static struct {
    struct termios modes;
    char farewell[256];
    size_t length;
} saved;

static int save_byte(int byte)
{
    if (saved.length < sizeof saved.farewell)
        saved.farewell[saved.length++] = (char)byte;
    return byte;
}

static void on_signal(int number)
{
    /* A job that was suspended has given the terminal back already. */
    pid_t foreground = tcgetpgrp(STDOUT_FILENO);
    if ((foreground < 0 || foreground == getpgrp()) &&
        write(STDOUT_FILENO, saved.farewell, saved.length) >= 0)
        tcsetattr(STDOUT_FILENO, TCSANOW, &saved.modes);
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, or that someone else handles, stays so. */
static void replace_handlers(void (*old)(int), void (*new)(int))
{
    for (size_t i = 0; i < LENGTH_OF(fatal_signals); i++) {
        struct sigaction present;
        if (sigaction(fatal_signals[i], NULL, &present) == 0 && present.sa_handler == old)
            sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = new}, NULL);
    }
}

void terminal_restore_enable(void)
{
    saved.length = 0;
    terminfo_write_reset(save_byte);
    if (tcgetattr(STDOUT_FILENO, &saved.modes) == 0)
        replace_handlers(SIG_DFL, on_signal);
}

void terminal_restore_disable(void)
{
    replace_handlers(on_signal, SIG_DFL);
}
