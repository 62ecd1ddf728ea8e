#pragma once

/* What systemd gives us, and what we tell it. Built without libsystemd, there is never either. */

/* The listening socket that we were started with, or -1. */
int systemd_take_socket(void);

void systemd_notify_ready(void);
void systemd_notify_stopping(void);

/* `systemctl status` shows the message. */
void systemd_notify_failure(const char *message);
