/* The console calls of Windows. They succeed, and change nothing but where a line ends. */
#pragma once
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef int BOOL, INT, LONG;
typedef char CHAR, TCHAR;
typedef short SHORT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD, *LPDWORD;
typedef long long LONGLONG;
typedef void *HANDLE, *HWND;
typedef const char *LPCSTR;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;
typedef union _LARGE_INTEGER { LONGLONG QuadPart; } LARGE_INTEGER;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define TEXT(text) text
#define MAX_PATH 260
#define CP_UTF8 65001
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define STD_ERROR_HANDLE (-12)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 0x01
#define FOREGROUND_GREEN 0x02
#define FOREGROUND_RED 0x04
#define FOREGROUND_INTENSITY 0x08
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80

#ifdef __cplusplus
extern "C" void hanoi_move_cursor(int, int);
template <class = void> void Sleep(...) {}
#else
void hanoi_move_cursor(int, int);
#endif

static inline BOOL hanoi_succeed(int unused, ...) { return TRUE; }
#define Beep(...) hanoi_succeed(0, __VA_ARGS__)
#define FillConsoleOutputAttribute(...) hanoi_succeed(0, __VA_ARGS__)
#define FillConsoleOutputCharacter(...) hanoi_succeed(0, __VA_ARGS__)
#define GetConsoleCursorInfo(...) hanoi_succeed(0, __VA_ARGS__)
#define GetConsoleMode(...) hanoi_succeed(0, __VA_ARGS__)
#define SetConsoleCP(...) hanoi_succeed(0, __VA_ARGS__)
#define SetConsoleCursorInfo(...) hanoi_succeed(0, __VA_ARGS__)
#define SetConsoleMode(...) hanoi_succeed(0, __VA_ARGS__)
#define SetConsoleOutputCP(...) hanoi_succeed(0, __VA_ARGS__)
#define SetConsoleScreenBufferSize(...) hanoi_succeed(0, __VA_ARGS__)
#define SetConsoleTextAttribute(...) hanoi_succeed(0, __VA_ARGS__)
#define SetConsoleTitle(...) hanoi_succeed(0, __VA_ARGS__)
#define SetConsoleWindowInfo(...) hanoi_succeed(0, __VA_ARGS__)
#define FillConsoleOutputCharacterA FillConsoleOutputCharacter
#define SetConsoleTitleA SetConsoleTitle

static inline HANDLE GetStdHandle(DWORD which) { return (HANDLE)which; }

static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place)
{
    hanoi_move_cursor(place.X, place.Y);
    return TRUE;
}

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info)
{
    CONSOLE_SCREEN_BUFFER_INFO usual = {{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    *info = usual;
    return TRUE;
}

/* Time passes whenever it is asked for, so a loop that waits on it ends. */
static inline DWORD GetTickCount(void)
{
    static DWORD ticks;
    return ticks += 16;
}
#define GetTickCount64 GetTickCount

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *rate)
{
    rate->QuadPart = 1000;
    return TRUE;
}

static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *count)
{
    count->QuadPart = GetTickCount();
    return TRUE;
}
