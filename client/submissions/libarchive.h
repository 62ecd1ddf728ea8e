#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "base/error.h"

/* Linking libarchive would load a dozen libraries for every command, so it is loaded when used. */

#define LIBARCHIVE_FUNCTIONS(X)         \
    X(entry_filetype)                   \
    X(entry_free)                       \
    X(entry_hardlink)                   \
    X(entry_is_encrypted)               \
    X(entry_new)                        \
    X(entry_pathname)                   \
    X(entry_perm)                       \
    X(entry_set_mode)                   \
    X(entry_set_mtime)                  \
    X(entry_set_pathname)               \
    X(entry_set_size)                   \
    X(entry_size)                       \
    X(error_string)                     \
    X(format)                           \
    X(read_data)                        \
    X(read_free)                        \
    X(read_new)                         \
    X(read_next_header)                 \
    X(read_open_filename)               \
    X(read_open_memory)                 \
    X(read_support_filter_bzip2)        \
    X(read_support_filter_gzip)         \
    X(read_support_filter_xz)           \
    X(read_support_filter_zstd)         \
    X(read_support_format_7zip)         \
    X(read_support_format_rar)          \
    X(read_support_format_rar5)         \
    X(read_support_format_tar)          \
    X(read_support_format_zip_seekable) \
    X(write_close)                      \
    X(write_data)                       \
    X(write_free)                       \
    X(write_header)                     \
    X(write_new)                        \
    X(write_open)                       \
    X(write_set_bytes_per_block)        \
    X(write_set_format_zip)

struct libarchive {
#define X(name) __typeof__(archive_##name) *(name);
    LIBARCHIVE_FUNCTIONS(X)
#undef X
};

/* The library then stays loaded, so a second call is cheap. */
bool libarchive_load(struct libarchive *library, struct error *error);
