/* In a call, `A.pop_back()` becomes `hanoi_watch(A).pop_back()`, so the caller sees each board. */
#pragma once

__attribute__((weak)) void (*hanoi_watch_hook)();

template <class T> T &&hanoi_watch(T &&peg)
{
    if (hanoi_watch_hook)
        hanoi_watch_hook();
    return static_cast<T &&>(peg);
}
