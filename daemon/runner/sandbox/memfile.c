#include "sandbox/memfile.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "system/io.h"

int memfile_new(void)
{
    return memfd_create("hanoi", MFD_CLOEXEC | MFD_ALLOW_SEALING);
}

int memfile_sealed(const struct buffer *bytes)
{
    int fd = memfile_new();
    if (fd >= 0 && io_write_all(fd, bytes->data, bytes->length) && lseek(fd, 0, SEEK_SET) == 0 &&
        fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) == 0)
        return fd;
    memfile_close(fd);
    return -1;
}

void memfile_close(int fd)
{
    int saved = errno;
    if (fd >= 0)
        close(fd);
    errno = saved;
}
