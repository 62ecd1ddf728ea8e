/*
 * Linked into every C and C++ submission. It is compiled once, with the judge, so that it costs a
 * submission no time. Each function is weak: a program that has its own keeps it.
 */
#define _GNU_SOURCE
#include <link.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "console.h"

/* Pauses, sounds and colours. */

static int nothing(void) { return 0; }

int hanoi_sleep(void) __asm__("sleep") SAME_AS(nothing);
int hanoi_usleep(void) __asm__("usleep") SAME_AS(nothing);
int hanoi_nanosleep(void) __asm__("nanosleep") SAME_AS(nothing);
int Sleep(void) SAME_AS(nothing);
int _sleep(void) SAME_AS(nothing);
int delay(void) SAME_AS(nothing);
int Beep(void) SAME_AS(nothing);
int sound(void) SAME_AS(nothing);
int nosound(void) SAME_AS(nothing);
int clreol(void) SAME_AS(nothing);
int textcolor(void) SAME_AS(nothing);
int textbackground(void) SAME_AS(nothing);

/* The screen. What was drawn apart must not run together in the output. */

static int new_screen(void) { return putchar('\n') == EOF; }

void hanoi_move_cursor(int column, int row)
{
    static int last_row = -1;
    (void)column;
    putchar(row == last_row ? ' ' : '\n');
    last_row = row;
}

int clrscr(void) SAME_AS(new_screen);
void gotoxy(int column, int row) SAME_AS(hanoi_move_cursor);

WEAK int system(const char *command)
{
    return command && (strcasestr(command, "cls") || strstr(command, "clear")) ? new_screen() : 0;
}

/* The keyboard. "Press any key" must not eat the input. */

static int enter(void) { return '\r'; }

/* No key interrupts an animation, but a loop that only waits for one ends. */
static int key_waits(void)
{
    static unsigned calls;
    return ++calls % (1U << 22) == 0;
}

int getch(void) SAME_AS(enter);
int _getch(void) SAME_AS(enter);
int getche(void) SAME_AS(enter);
int _getche(void) SAME_AS(enter);
int kbhit(void) SAME_AS(key_waits);
int _kbhit(void) SAME_AS(key_waits);

/* Microsoft's scanf, which takes a size after each %c, %s and %[. */
WEAK int scanf_s(const char *format, ...)
{
    enum { MOST = 8 };
    void *to[MOST] = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *at = format;
    for (int count = 0; count < MOST && (at = strchr(at, '%')); at += *at != '\0') {
        int assigns = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hljztL");
        if (assigns)
            to[count++] = va_arg(arguments, void *);
        if (assigns && *at && strchr("cs[", *at))
            (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
    return scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]);
}

/* Contest programs ask for a larger stack, and some stop if they are refused. It stays as it is. */
static int set_limit(int resource, const struct rlimit *limit)
{
    return resource == RLIMIT_STACK ? 0 : prlimit(0, resource, limit, NULL);
}

int hanoi_setrlimit(int, const struct rlimit *) __asm__("setrlimit") SAME_AS(set_limit);

/* Crashes. The moves that are still in stdout's buffer show how far the program got. */

static uintptr_t stack_end;

/* The judge takes this line out of stderr, and asks the recipe's `crash-lines` about it. */
static void print_addresses(void *const *frames, int count)
{
    enum { OWN_FRAMES = 2 }; /* the handler's, and the kernel's */
    fputs("\nhanoi-crash-at:", stderr);
    for (int i = OWN_FRAMES; i < count; i++) {
        char *address = (char *)frames[i] - (i > OWN_FRAMES); /* in a call, not after it */
        if (is_in_program(address))
            fprintf(stderr, " 0x%jx", (uintmax_t)((uintptr_t)address - _r_debug.r_map->l_addr));
    }
}

static void on_crash(int number, siginfo_t *info, void *context)
{
    enum { MARGIN = 1 << 20, FRAMES = 32 };
    void *frames[FRAMES];
    (void)context;
    fflush_unlocked(NULL);
    if (number == SIGSEGV && (uintptr_t)info->si_addr - (stack_end - MARGIN) < 2 * MARGIN)
        fputs("\nstack overflow\n", stderr);
    print_addresses(frames, __backtrace(frames, FRAMES));
    raise(number);
}

__attribute__((constructor)) static void catch_crashes(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    static char spare[1 << 16];
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0)
        stack_end = (uintptr_t)&limit - limit.rlim_cur;
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    struct sigaction action = {.sa_sigaction = on_crash};
    sigfillset(&action.sa_mask); /* a second crash, in a ruined stack or heap, is the last */
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
}
