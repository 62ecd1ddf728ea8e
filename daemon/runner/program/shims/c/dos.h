/* See conio.h. */
#pragma once

#ifdef __cplusplus
extern "C" unsigned sleep(unsigned);
template <class = void> void delay(...) {}
template <class = void> void sound(...) {}
template <class = void> void nosound() {}
#endif
