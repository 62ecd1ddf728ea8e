#include "rpc/download.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "submission/filename.h"
#include "system/io.h"
#include "wire/value.h"

/* Students choose the names, so nothing that was there before may be within their reach. */
static bool make_empty_folder(const char *folder, struct error *error)
{
    DIR *directory = mkdir(folder, 0777) == 0 || errno == EEXIST ? opendir(folder) : NULL;
    if (!directory)
        return error_from_errno(error, "cannot use %s", folder);
    bool empty = true;
    for (const struct dirent *entry; empty && (entry = readdir(directory));)
        empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    closedir(directory);
    return empty || error_set(error, "exists", "%s is not empty; name a new folder", folder);
}

static void make_parents(char *path, size_t from)
{
    for (char *slash = path + from; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

static bool write_piece(const char *folder, const json_t *piece, bool first, struct error *error)
{
    if (!filename_check(value_text(piece, "name"), error))
        return false;
    char *path = memory_printf("%s/%s", folder, value_text(piece, "name"));
    make_parents(path, strlen(folder));
    int fd = open(path, O_WRONLY | O_CLOEXEC | (first ? O_CREAT | O_EXCL : O_APPEND),
                  value_flag(piece, "executable") ? 0777 : 0666);
    const json_t *data = json_object_get(piece, "data");
    bool written = fd >= 0 && io_write_all(fd, json_string_value(data), json_string_length(data));
    written = fd >= 0 && close(fd) == 0 && written;
    if (!written)
        error_from_errno(error, "cannot write %s", path);
    free(path);
    return written;
}

json_t *download_fetch(struct rpc *rpc, json_int_t id, const char *folder)
{
    json_auto_t *pieces =
        rpc_call_pages(rpc, "submission.files", json_pack("{sI}", "id", id), "pieces");
    if (!pieces || !make_empty_folder(folder, rpc->error))
        return NULL;
    json_auto_t *names = json_array();
    size_t i;
    const json_t *piece;
    json_array_foreach (pieces, i, piece) {
        size_t before = json_array_size(names);
        json_auto_t *name = json_pack("[O]", json_object_get(piece, "name"));
        value_extend_distinct(names, name);
        if (!write_piece(folder, piece, json_array_size(names) > before, rpc->error))
            return NULL;
    }
    return json_incref(names);
}
