hanoid(8) "hanoi @VERSION@"

; The build fills in the options from daemon/host/config.c.

# NAME

hanoid - the daemon of the Tower of Hanoi judge

# SYNOPSIS

*hanoid* [_OPTION_...]

# DESCRIPTION

*hanoid* keeps sessions, assignments and grades, and judges programs in a
sandbox. It stays in the foreground, and speaks MessagePack-RPC on a Unix
socket. It knows each user by their Unix account. Staff are root, the
daemon's own user, and the members of the staff group.

If you work alone, you need not run it: *hanoi*(1) starts a private daemon for
you. To run a shared daemon, which serves everyone on the machine:

```
systemctl enable --now hanoid.service
usermod -aG hanoi-staff TEACHER
```

While its socket exists, every *hanoi* on the machine uses it, and
fails if it does not answer.

# OPTIONS

@OPTIONS@

# SETTINGS

You can also write these options in the configuration file, as _NAME_ = _VALUE_
under *[daemon]* or *[limits]*. The command line wins over the file. The limits
for each user do not apply to staff.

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
	Your own recipes for languages, if it exists.

_/run/hanoi/hanoi.sock_
	The shared daemon's socket.

_/var/lib/hanoi/hanoi.db_
	All that the shared daemon stores. Copy it with *hanoi backup*.

# SEE ALSO

*hanoi*(1), *bwrap*(1)

_administration.md_, _sandbox.md_ and _protocol.md_ in _@DOCDIR@_.
