/*
 * An archive is read forwards only, but one student's files may be scattered through it. Those
 * that are passed on the way go to a temporary file, the spool, so that a class takes one pass and
 * the memory of one submission. What could not be spooled is found by starting again.
 */
#include "submissions/file_list.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "submission/clutter.h"
#include "submission/filename.h"
#include "submission/size_limits.h"
#include "system/io.h"
#include "text/unicode.h"
#include "wire/value.h"

enum { SPOOL_BYTES = 1 << 30, INNER_ARCHIVE_BYTES = 128 << 20 };

/* A folder of packages is sent only if it holds no more than this. */
enum { PACKAGES_BYTES = 4 << 20, PACKAGES_FILES = 128 };

bool file_list_spend(uint64_t *budget, uint64_t cost, struct error *error)
{
    if (cost > *budget)
        return error_set(error, "limit",
                         "it is far too large; a submission may hold at most %d MiB in %d files",
                         LIMIT_SUBMISSION_BYTES >> 20, LIMIT_SUBMISSION_FILES);
    *budget -= cost;
    return true;
}

static struct error *new_fault(struct file_list_item *item)
{
    free(item->fault);
    return item->fault = memory_new(1, sizeof *item->fault);
}

static struct file_list_item *add_item(struct file_list *list, const char *name, mode_t mode)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 1;
        list->items = memory_resize(list->items, list->capacity, sizeof *list->items);
    }
    struct file_list_item *item = &list->items[list->count++];
    bool lacks_slash = S_ISDIR(mode) && *filename_base(name);
    *item = (struct file_list_item){.name = memory_printf("%s%s", name, lacks_slash ? "/" : ""),
                                    .mode = mode};
    if (filename_leads_outside(name))
        error_set(new_fault(item), "file-name", "%s leads outside the submission", name);
    else if (S_ISLNK(mode))
        error_set(new_fault(item), "symbolic-link",
                  "%s is a symbolic link, which a submission may not hold", name);
    else if (!S_ISREG(mode) && !S_ISDIR(mode))
        error_set(new_fault(item), "not-a-file", "%s is neither a file nor a folder", name);
    return item;
}

static bool is_unreadable(const FTSENT *entry)
{
    return entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS;
}

static void add_entry(struct file_list *list, const FTSENT *entry, const char *name)
{
    struct file_list_item *item =
        add_item(list, name, is_unreadable(entry) ? S_IFREG : entry->fts_statp->st_mode);
    item->path = memory_strdup(entry->fts_path);
    errno = entry->fts_errno;
    if (is_unreadable(entry))
        error_from_errno(new_fault(item), "cannot read %s", entry->fts_path);
    else if (S_ISREG(item->mode))
        item->size = (uint64_t)entry->fts_statp->st_size;
}

static int compare_entries(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

/* Each file weighs something, so that one number bounds both their count and their size. */
static uint64_t weigh_package_file(uint64_t size)
{
    uint64_t least = PACKAGES_BYTES / PACKAGES_FILES;
    return size < least ? least : size < UINT32_MAX ? size : UINT32_MAX;
}

static bool is_small_folder(char *path)
{
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return false;
    uint64_t weight = 0;
    for (const FTSENT *entry; weight <= PACKAGES_BYTES && (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F)
            weight += weigh_package_file((uint64_t)entry->fts_statp->st_size);
    fts_close(walk);
    return weight <= PACKAGES_BYTES;
}

/* Package managers make links, which are no fault of the student's. */
static bool is_left_out(const FTSENT *entry, const char *name)
{
    if (clutter_find(entry->fts_name, CLUTTER_NOT_SENT))
        return true;
    if (entry->fts_info != FTS_D)
        return entry->fts_info != FTS_F && clutter_find(name, CLUTTER_PACKAGES);
    return clutter_find(entry->fts_name, CLUTTER_PACKAGES) && !is_small_folder(entry->fts_path);
}

bool file_list_from_path(struct file_list *list, const char *path, bool named, uint64_t *budget,
                         struct error *error)
{
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR,
                         compare_entries);
    if (!walk)
        return error_from_errno(error, "cannot read '%s'", path);
    bool going = true;
    for (FTSENT *entry; going && (entry = fts_read(walk));) {
        bool inside = !named && (entry->fts_level > 0 || entry->fts_info == FTS_D);
        const char *name = entry->fts_path + (inside ? strlen(path) : filename_parent_length(path));
        if (entry->fts_level > 0 && is_left_out(entry, name))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info != FTS_DP)
            add_entry(list, entry, name + strspn(name, "/"));
        going =
            file_list_spend(budget, FILE_LIST_ENTRY_COST, error) || error_prefix(error, "%s", path);
    }
    fts_close(walk);
    return going;
}

/* A new string. A path in an archive may have Windows' slashes, or start with "./". */
static char *name_of_member(const char *path)
{
    while (path[0] == '.' && (path[1] == '/' || path[1] == '\\'))
        path += 2;
    char *name = unicode_from_file_name(path, strlen(path));
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return name;
}

/* Of clutter only the folder is listed: a student who sent nothing else must still be seen. */
static void add_member(struct file_list *list, const struct unpacker_member *member)
{
    char *name = name_of_member(member->name);
    const char *clutter = clutter_find(name, CLUTTER_NOT_SENT);
    if (!clutter && !S_ISREG(member->mode))
        clutter = clutter_find(name, CLUTTER_PACKAGES);
    if (clutter)
        name[clutter - name] = '\0';
    struct file_list_item *item =
        add_item(list, name, *filename_base(name) ? member->mode : S_IFDIR);
    item->position = list->next_position++;
    item->size = S_ISREG(item->mode) ? member->size : 0;
    if (member->encrypted && S_ISREG(item->mode))
        error_set(new_fault(item), "encrypted", "%s is encrypted", name);
    free(name);
}

/* A new string: the path of the folder of packages that holds an item. NULL if there is none. */
static char *packages_folder(const struct file_list_item *item)
{
    const char *part = clutter_find(item->name, CLUTTER_PACKAGES);
    return part ? memory_string(item->name, (size_t)(part - item->name)) : NULL;
}

/* Their files become mentions of the folder around them, as other clutter does. */
static void leave_out_large_packages(struct file_list *list)
{
    json_auto_t *weights = json_object();
    struct file_list_item *end = list->items + list->count;
    for (const struct file_list_item *item = list->items; item < end; item++) {
        char *folder = packages_folder(item);
        if (folder)
            json_object_set_new_nocheck(weights, folder,
                                        json_integer(value_integer(weights, folder) +
                                                     (json_int_t)weigh_package_file(item->size)));
        free(folder);
    }
    for (struct file_list_item *item = list->items; item < end; item++) {
        char *folder = packages_folder(item);
        if (folder && value_integer(weights, folder) > PACKAGES_BYTES) {
            item->name[strlen(folder)] = '\0';
            item->mode = S_IFDIR;
            item->size = 0;
        }
        free(folder);
    }
}

bool file_list_from_archive(struct file_list *list, const char *path, const struct buffer *bytes,
                            uint64_t *budget, struct error *error)
{
    *list = (struct file_list){.archive = path, .bytes = bytes};
    list->unpacker = unpacker_new(path, bytes, error);
    bool going = list->unpacker != NULL;
    for (struct unpacker_member member;
         going && (going = unpacker_next(list->unpacker, &member, error)) && member.name;) {
        add_member(list, &member);
        going = file_list_spend(budget, FILE_LIST_ENTRY_COST, error) &&
                file_list_spend(budget, member.costs_to_skip ? member.size : 0, error);
    }
    leave_out_large_packages(list);
    file_list_close(list);
    return going;
}

static void close_unpacker(struct file_list *list)
{
    unpacker_free(list->unpacker);
    list->unpacker = NULL;
    list->next_position = 0;
}

void file_list_close(struct file_list *list)
{
    close_unpacker(list);
    if (list->spool)
        fclose(list->spool);
    list->spool = NULL;
    list->spool_bytes = 0;
    for (; list->next_item > 0; list->next_item--)
        list->items[list->next_item - 1].spooled = false;
}

void file_list_deinit(struct file_list *list)
{
    file_list_close(list);
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        free(list->items[i].path);
        free(list->items[i].fault);
    }
    free(list->items);
    *list = (struct file_list){0};
}

/* An archive may be larger than a submission, since not all of it need be sent. */
static size_t most_bytes(const struct file_list_item *item)
{
    return filename_is_archive(item->name) ? INNER_ARCHIVE_BYTES : LIMIT_SUBMISSION_BYTES;
}

static bool check_size(const struct file_list_item *item, uint64_t size, struct error *error)
{
    return size <= most_bytes(item) || size_limits_check(1, size, error);
}

static bool extract(struct file_list *list, const struct file_list_item *item, struct buffer *out,
                    struct error *error)
{
    if (list->next_position > item->position)
        close_unpacker(list);
    if (!list->unpacker)
        list->unpacker = unpacker_new(list->archive, list->bytes, error);
    bool going = list->unpacker != NULL;
    for (struct unpacker_member member; going && list->next_position <= item->position;
         list->next_position++)
        going = unpacker_next(list->unpacker, &member, error);
    if (going && unpacker_read(list->unpacker, out, most_bytes(item), error) &&
        check_size(item, out->length, error))
        return true;
    close_unpacker(list);
    return error_prefix(error, "%s", item->name);
}

static void spool(struct file_list *list, struct file_list_item *item)
{
    if (item->done || item->fault || !S_ISREG(item->mode) || item->size > LIMIT_SUBMISSION_BYTES ||
        list->spool_bytes > SPOOL_BYTES || !(list->spool || (list->spool = tmpfile())))
        return;
    struct buffer data = {0};
    struct error error;
    if (!extract(list, item, &data, &error)) {
        *new_fault(item) = error;
    } else if (pwrite(fileno(list->spool), data.data, data.length, (off_t)list->spool_bytes) ==
               (ssize_t)data.length) {
        item->spooled = true;
        item->spool_offset = list->spool_bytes;
        item->size = data.length;
        list->spool_bytes += data.length;
    }
    buffer_deinit(&data);
}

static bool unspool(const struct file_list *list, const struct file_list_item *item,
                    struct buffer *out)
{
    if (pread(fileno(list->spool), buffer_reserve(out, item->size + 1), item->size,
              (off_t)item->spool_offset) != (ssize_t)item->size)
        return false;
    out->length = item->size;
    return true;
}

bool file_list_read(struct file_list *list, struct file_list_item *item, struct buffer *out,
                    struct error *error)
{
    item->done = true;
    if (item->fault) {
        *error = *item->fault;
        return false;
    }
    if (!check_size(item, item->size, error))
        return error_prefix(error, "%s", item->name);
    if (!list->archive)
        return io_read_file(item->path, out, most_bytes(item), error);
    while (&list->items[list->next_item] < item)
        spool(list, &list->items[list->next_item++]);
    return (item->spooled && unspool(list, item, out)) || extract(list, item, out, error);
}
