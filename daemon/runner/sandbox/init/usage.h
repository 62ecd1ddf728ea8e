#pragma once

#include <stdint.h>
#include <sys/types.h>

/* What running commands use, as the kernel shows it. Whatever cannot be read counts as 0. */

uint64_t usage_clock_ms(clockid_t clock);

/* Resident and swapped pages, and the tables that map them. */
uint64_t usage_process_kib(pid_t pid);

/* The same, summed over every process in the sandbox but its first. */
uint64_t usage_sandbox_kib(void);

struct usage_files {
    int64_t count;
    int64_t kib;
};

/* What lies in the sandbox's two directories, whose files are memory too. */
struct usage_files usage_files(void);
