/*
 * Read before every C and C++ file: what contest sites and Microsoft's compiler offer with no header.
 * It includes nothing, because a standard header could take a name that the program uses.
 */
#define ONLINE_JUDGE 1
#define __int64 long long
#define CLK_TCK CLOCKS_PER_SEC
#define __cdecl
#define __stdcall
#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#define _stricmp strcasecmp

#ifdef __cplusplus
extern "C" int scanf_s(const char *, ...);
extern "C" char *gets(char *);
inline int strcpy_s(char *to, const char *from) { return !__builtin_strcpy(to, from); }
inline int strcpy_s(char *to, unsigned long, const char *from) { return strcpy_s(to, from); }
#else
int scanf_s(const char *, ...);
#define strcpy_s(to, size, from) (!__builtin_strcpy(to, from))
#endif
