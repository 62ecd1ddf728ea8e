#pragma once

#include <stdint.h>

#include "base/buffer.h"

enum { CACHE_ENTRY_MOST_BYTES = 256 << 20 };

/* One language's folder in the cache. If anything here fails, compiling is only slower. */
struct cache_entry {
    char *root; /* the cache's directory */
    const char *language;
    char *path;
    int lock; /* -1 unless we may fill it */
};

/* `key` stands for all that the files depend on. False if there is no cache. Deinit either way. */
bool cache_entry_init(struct cache_entry *entry, const char *language, uint64_t key);
void cache_entry_deinit(struct cache_entry *entry);

/* A digest of a file's name, size and last change, which any write alters. It need not exist. */
uint64_t cache_entry_digest_file(int directory, const char *name);

/* Whether it was filled to the end, and no file has been changed, added or removed since. */
bool cache_entry_is_whole(const struct cache_entry *entry);

/*
 * Notes that this process wants it. True, with the lock, if we are to fill it: another process
 * wanted it before (unless `at_once`), nobody else is filling the cache, and it has not failed
 * lately. Never waits.
 */
bool cache_entry_claim(struct cache_entry *entry, bool at_once);

/*
 * Fills a claimed entry, and deletes the language's others. Each file in `files` is a line
 * "SIZE NAME" and then its bytes. NULL records that they could not be made.
 */
void cache_entry_fill(const struct cache_entry *entry, struct buffer *files);
