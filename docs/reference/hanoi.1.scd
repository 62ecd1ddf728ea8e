hanoi(1) "hanoi @VERSION@"

; The build fills in the commands and options from client/commands/command_table.c.

# NAME

hanoi - judge Tower of Hanoi solutions and the programs that print them

# SYNOPSIS

*hanoi* _COMMAND_ [_OPTION_...] [_ARGUMENT_...]

# DESCRIPTION

*hanoi* checks and grades Tower of Hanoi homework. It runs a student's program
or function in a sandbox, and checks every move. If a move is wrong, it says
which rule was broken, and what the bug probably is. It also keeps a course's
assignments and grades, and lets you play the puzzle.

Pegs are A, B, C and so on, and disk 1 is the smallest. A _POSITION_ has one
letter for each disk, smallest disk first. In CCA, disks 1 and 2 are on C, and
disk 3 is on A. A single letter means that all disks are on that peg.

Most commands talk to the daemon, *hanoid*(8). They use the socket that
*--socket* or *HANOI_SOCKET* names, or else the shared daemon if its socket
exists. Otherwise *hanoi* starts a private daemon, which serves only you and
stops after ten minutes with nothing to do.

# OPTIONS

You can write options before or after the command's name, but you cannot shorten
them. Every command takes these options. Use *--version* with no command.

@OPTIONS@

# COMMANDS

@COMMANDS@

# EXIT STATUS

*0*
	Solved in the fewest moves known, or the value is right. Also the success of
	a command that gives no verdict.

*1*
	A failure or a refusal that is not the solution's fault.

*2*
	A mistake on the command line.

*10*
	Solved in more moves, or the minimum is unknown.

*11*
	Unfinished, or the program always solves the same number of disks.

*12*
	A rule was broken.

*13*
	The moves could not be read.

*14*
	The program is unsupported, did not compile, crashed or went over a limit.

*15*
	A wrong value or format, or a solution that does not follow *--recursion*.

A command that judges several things exits with 1 if any of them has that code,
and otherwise with the highest code.

# ENVIRONMENT

*HANOI_SOCKET*
	The daemon's socket, unless *--socket* or *--temp* is given.

*HANOI_SESSION*
	The session, unless *--session* is given.

*HANOI_CACHE_DIR*
	The full path of the folder for files that make compiling faster, or *off*.
	A private daemon takes it from the command that starts it. The default is
	_~/.cache/hanoi_, or _/var/cache/hanoi-root_ for root.

*HANOI_FIX_TIME*
	The default of *--fix-time*, for a daemon that *hanoi* starts.

*NO_COLOR*
	If not empty, turns colour off.

*XDG_STATE_HOME*, *XDG_RUNTIME_DIR*
	Where a private daemon keeps its state and its socket.

# FILES

_/run/hanoi/hanoi.sock_
	The shared daemon's socket.

_~/.local/state/hanoi_
	A private daemon's database and log.

# SEE ALSO

*hanoid*(8)

The full manual and its examples are in _@DOCDIR@_.
