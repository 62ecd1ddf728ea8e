#pragma once

/* What systemd gives us and wants to hear. Built without libsystemd, there is never either. */

/* The listening socket that we were started with, or -1. */
int supervisor_take_socket(void);

void supervisor_say_ready(void);
void supervisor_say_stopping(void);
