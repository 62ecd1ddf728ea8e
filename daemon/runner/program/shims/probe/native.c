/*
 * The recursion probe for machine code. It is preloaded into the very program that was tested, and
 * sets a breakpoint on each of the student's functions, as a debugger would. So the tests run no
 * instrumented code, which would be slower and would disturb a function that forgets its `return`.
 */
#define _GNU_SOURCE
#if defined(__x86_64__)
#include <execinfo.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <link.h>
#include <signal.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "counts.h"

enum { BREAKPOINT = 0xCC, SINGLE_STEP = 0x100, PAGE = 4096 };

static __thread __attribute__((tls_model("initial-exec"))) struct function *stepping;

static struct function *find_function(const void *address)
{
    for (size_t i = 0; i < function_count; i++)
        if ((uintptr_t)address - (uintptr_t)functions[i].id < functions[i].size)
            return &functions[i];
    return NULL;
}

/* The first of the student's frames is that of the function that was just called. */
static bool count_trap(struct function *called)
{
    void *frames[MOST_FRAMES];
    struct function *stack[MOST_FRAMES];
    size_t count = 0;
    for (int i = 0, depth = backtrace(frames, MOST_FRAMES); i < depth; i++)
        if ((stack[count] = find_function(frames[i])))
            count++;
    return count > 0 && count_call(called, stack + 1, count - 1);
}

static void cut_arguments(greg_t *registers)
{
    static const int arguments[] = {REG_RDI, REG_RSI, REG_RDX, REG_RCX, REG_R8, REG_R9};
    for (size_t i = 0; i < sizeof arguments / sizeof *arguments; i++)
        if (count_cut((unsigned long long)registers[arguments[i]]))
            registers[arguments[i]] = 1;
}

/* The instruction under a breakpoint is put back for one step, which ends in a second trap. */
static void on_trap(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (stepping) {
        if (is_watched(stepping))
            *(unsigned char *)stepping->id = BREAKPOINT;
        stepping = NULL;
        registers[REG_EFL] &= ~SINGLE_STEP;
        return;
    }
    stepping = find_function((void *)--registers[REG_RIP]);
    if (!stepping)
        _exit(EXIT_FAILURE);
    if (count_trap(stepping))
        cut_arguments(registers);
    *(unsigned char *)stepping->id = stepping->first;
    registers[REG_EFL] |= SINGLE_STEP;
}

/* A mangled symbol has each name after its length. */
static bool has_name(const char *symbol, const char *name)
{
    char mangled[256];
    snprintf(mangled, sizeof mangled, "%zu%s", strlen(name), name);
    return strcmp(symbol, name) == 0 || (symbol[0] == '_' && strstr(symbol, mangled));
}

static bool is_students(const char *symbol)
{
    const char *pattern = getenv("HANOI_PROBE_SYMBOLS");
    return (!pattern || fnmatch(pattern, symbol, FNM_EXTMATCH) == 0) &&
           !is_teachers(symbol, has_name);
}

static bool watch(unsigned char *code, size_t size)
{
    if (find_function(code)) /* by another name */
        return true;
    if (function_count == MOST_FUNCTIONS ||
        mprotect(code - (uintptr_t)code % PAGE, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC) < 0)
        return false;
    functions[function_count++] = (struct function){.id = code, .size = size, .first = *code};
    *code = BREAKPOINT;
    return true;
}

static bool watch_symbols(const char *file, const Elf64_Shdr *table, const char *names)
{
    uintptr_t base = getauxval(AT_ENTRY) - ((const Elf64_Ehdr *)file)->e_entry;
    const Elf64_Sym *symbol = (const Elf64_Sym *)(file + table->sh_offset);
    for (size_t left = table->sh_size / sizeof *symbol; left > 0; left--, symbol++)
        if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && symbol->st_size &&
            is_students(names + symbol->st_name) &&
            !watch((unsigned char *)(base + symbol->st_value), symbol->st_size))
            return false;
    return function_count > 0;
}

static bool watch_program(void)
{
    int fd = open("/proc/self/exe", O_RDONLY);
    const char *file = mmap(NULL, (size_t)lseek(fd, 0, SEEK_END), PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (file == MAP_FAILED)
        return false;
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(file + header->e_shoff);
    for (int i = 0; i < header->e_shnum; i++)
        if (sections[i].sh_type == SHT_SYMTAB)
            return watch_symbols(file, &sections[i], file + sections[sections[i].sh_link].sh_offset);
    return false;
}

/* backtrace() loads a library on its first use, which a signal handler must not do. */
__attribute__((constructor)) static void start(void)
{
    void *frame;
    struct sigaction action = {.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO};
    if (read_settings() && backtrace(&frame, 1) == 1 && sigaction(SIGTRAP, &action, NULL) == 0 &&
        watch_program())
        report();
}
#endif
