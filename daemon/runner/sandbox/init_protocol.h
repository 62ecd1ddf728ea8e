#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What passes between the runner and hanoi-init, the first process in the sandbox. */

/* hanoi-init starts with these open. It ends, and all that it began, when the socket closes. */
enum {
    INIT_FD_SOCKET = 3, /* one request or answer to a packet; the first answer says "ready" */
    INIT_FD_ARCHIVE,    /* the files that each command finds in its directory */
    INIT_FD_FILTER,     /* the seccomp program that a test gets on top of the sandbox's own */
};

/* hanoi-init's one argument. Unconfined, it works in a temporary directory of the host's. */
#define INIT_CONFINED "confined"
#define INIT_UNCONFINED "unconfined"

/* The two directories that a command can write in. It starts in the first. */
#define SANDBOX_WORK "/box"
#define SANDBOX_TEMPORARY "/tmp"

/* An archive is a run of these, each followed by a relative name and the file's bytes. */
struct archive_entry {
    uint16_t executable;
    uint16_t compile_only; /* INIT_TEST does not get it */
    uint32_t name_length;
    uint64_t size;
};

enum init_action {
    INIT_COMPILE, /* may start processes; the files that it leaves become the archive */
    INIT_TEST,
    INIT_STOP, /* has no answer of its own, and does nothing if it comes too late */
};

/* The descriptors that come with a command. Its words are arguments, then variables, NUL-ended. */
enum {
    PROCESS_STDIN,
    PROCESS_STDOUT,
    PROCESS_STDERR,
    PROCESS_REPORT, /* for a probe; the command gets it only if the request says so */
    PROCESS_WORDS,
    PROCESS_FD_COUNT,
};

struct process_limits {
    uint64_t cpu_ms;
    uint64_t wall_ms;
    uint64_t memory_bytes;
};

enum { PROCESS_FILE_NAME_SIZE = 16 };

/* Plain names in the command's directory, or empty. Files that have them are replaced. */
struct process_files {
    char input[PROCESS_FILE_NAME_SIZE];  /* holds a copy of stdin */
    char output[PROCESS_FILE_NAME_SIZE]; /* leads to PROCESS_STDOUT, and stdout then to nothing */
};

struct init_request {
    enum init_action kind;
    uint32_t argument_count;
    uint64_t last_fd; /* PROCESS_STDERR or PROCESS_REPORT */
    struct process_limits limits;
    struct process_files files;
};

enum end_cause {
    END_EXITED,    /* `code` is the status */
    END_SIGNALLED, /* `code` is the signal */
    END_STOPPED,
    END_CPU_LIMIT,
    END_WALL_LIMIT,
    END_MEMORY_LIMIT,
    END_FILE_LIMIT,
    END_NOT_STARTED, /* `code` is the errno of exec */
    END_HOST_BUSY,   /* it waited too long for a processor, which is not its fault */
    END_BROKEN,      /* our own failure; `code` is an errno */
};

struct process_end {
    enum end_cause cause;
    int code;
    uint64_t cpu_ms;
    uint64_t memory_kib;
};
