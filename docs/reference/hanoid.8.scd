hanoid(8) "hanoi @VERSION@"

; The build fills in the options from daemon/host/config.c.

# NAME

hanoid - the daemon of the Tower of Hanoi judge

# SYNOPSIS

*hanoid* [_OPTION_...]

# DESCRIPTION

*hanoid* keeps sessions, assignments and grades, and judges programs in a
sandbox. It stays in the foreground, and speaks MessagePack-RPC on a Unix
socket. Each user is known by the uid that connected. Staff are root, the
daemon's own user, and the members of the staff group.

On your own you need not run it, because *hanoi*(1) starts a private one. To
serve everyone on the machine:

```
systemctl enable --now hanoid.service
usermod -aG hanoi-staff TEACHER
```

While the system's socket exists, every *hanoi* on the machine uses it, and
fails if it does not answer.

# OPTIONS

A default is shown in parentheses.

@OPTIONS@

# SETTINGS

These options may also stand in the configuration file, as _NAME_ = _VALUE_
under *[daemon]* or *[limits]*. The command line wins. Staff are exempt from the
limits for each user.

@SETTINGS@

# SIGNALS

*SIGTERM*, *SIGINT* and *SIGHUP* stop it cleanly. Submissions still waiting are
judged after the next start.

# EXIT STATUS

0 after a clean stop, 2 for a mistake in the options or the configuration, and 1
for any other failure.

# FILES

_@SYSCONFDIR@/hanoi/hanoid.conf_
	The settings of a shared daemon, if it exists.

_@SYSCONFDIR@/hanoi/languages.ini_
	The site's own languages, if it exists.

_/run/hanoi/hanoi.sock_
	The system service's socket.

_/var/lib/hanoi/hanoi.db_
	All that the system service stores. Copy it with *hanoi backup*.

# SEE ALSO

*hanoi*(1), *bwrap*(1)

_administration.md_, _sandbox.md_ and _protocol.md_ in _@DOCDIR@_.
