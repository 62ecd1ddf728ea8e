/*
 * Programs often define some of these themselves, each in its own way. So C gets no declarations,
 * and C++ gets overloads that lose to any other. The bodies are in console.c.
 */
#pragma once
#include <stdio.h>

#define cprintf printf
#define _cprintf printf
#define cscanf scanf
#define putch putchar
#define _putch putchar

#ifdef __cplusplus
extern "C" void hanoi_move_cursor(int, int);
struct hanoi_number {
    int value;
    hanoi_number(int number) : value(number) {}
};
template <class = void> void gotoxy(hanoi_number x, hanoi_number y) { hanoi_move_cursor(x.value, y.value); }
template <class = void> void clrscr() { putchar('\n'); }
template <class = void> void clreol() {}
template <class = void> void textcolor(...) {}
template <class = void> void textbackground(...) {}
template <class = void> int getch() { return '\r'; }
template <class = void> int getche() { return '\r'; }
extern "C" int _getch(), _getche(), kbhit(), _kbhit();
#endif
