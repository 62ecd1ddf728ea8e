#include "host/systemd.h"

#ifdef HANOI_HAVE_SYSTEMD
#include <systemd/sd-daemon.h>
#else
#define SD_LISTEN_FDS_START 3
#define sd_listen_fds(unset) 0
#define sd_notify(unset, state) (void)0
#define sd_notifyf(unset, format, text) (void)(text)
#endif

int systemd_take_socket(void)
{
    return sd_listen_fds(1) > 0 ? SD_LISTEN_FDS_START : -1;
}

void systemd_notify_ready(void)
{
    sd_notify(0, "READY=1");
}

void systemd_notify_stopping(void)
{
    sd_notify(0, "STOPPING=1");
}

void systemd_notify_failure(const char *message)
{
    sd_notifyf(0, "STATUS=%s", message);
}
