/* Apart from the rest, because <term.h> makes macros of words such as `lines` and `columns`. */
#include "views/screen/tty.h"

#include <curses.h>
#include <signal.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "base/memory.h"

static bool load(void)
{
    int reason; /* without it, a failure ends the program */
    return setupterm(NULL, STDOUT_FILENO, &reason) == OK;
}

bool tty_can_draw(void)
{
    if (!load())
        return false;
    bool able = cursor_address != NULL;
    del_curterm(cur_term);
    return able;
}

/* Gives `put` the bytes that undo what curses does to a terminal. */
static void write_reset(int (*put)(int byte))
{
    if (!load())
        return;
    const char *const steps[] = {exit_attribute_mode, orig_pair, cursor_normal, keypad_local,
                                 exit_ca_mode ? exit_ca_mode : clear_screen};
    for (size_t i = 0; i < LENGTH_OF(steps); i++)
        if (steps[i])
            tputs(steps[i], 1, put);
    del_curterm(cur_term);
}

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGSEGV};

/* A handler has no context and may not call curses, so all that it needs is made ready here. */
static struct {
    struct termios modes;
    char reset[256];
    size_t length;
} saved;

static int save_byte(int byte)
{
    if (saved.length < sizeof saved.reset)
        saved.reset[saved.length++] = (char)byte;
    return byte;
}

static void on_signal(int number)
{
    /* A job that was suspended has given the terminal back already. */
    pid_t foreground = tcgetpgrp(STDOUT_FILENO);
    if ((foreground < 0 || foreground == getpgrp()) &&
        write(STDOUT_FILENO, saved.reset, saved.length) >= 0)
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

void tty_enable_restore(void)
{
    saved.length = 0;
    write_reset(save_byte);
    if (tcgetattr(STDOUT_FILENO, &saved.modes) == 0)
        replace_handlers(SIG_DFL, on_signal);
}

void tty_disable_restore(void)
{
    replace_handlers(on_signal, SIG_DFL);
}
