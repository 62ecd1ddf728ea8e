hanoi(1) "hanoi @VERSION@"

; The build fills in the commands and options from client/commands/command_table.c.

# NAME

hanoi - judge Tower of Hanoi solutions and the programs that print them

# SYNOPSIS

*hanoi* _COMMAND_ [_OPTION_...] [_ARGUMENT_...]

# DESCRIPTION

*hanoi* runs programs as they were handed in, reads whatever they print, and
says whether the puzzle was solved optimally. When it was not, it says which
move broke which rule, and what the bug probably is. It also keeps a course's
assignments and grades, and lets you play.

Pegs are A, B, C and so on, and disk 1 is the smallest. A _POSITION_ lists each
disk's peg from the smallest up: in CCA, only disk 3 is on A. One letter stands
for a whole tower.

Most commands talk to *hanoid*(8). They use the first of *--socket*,
*HANOI_SOCKET*, the system service if its socket exists, and a private daemon,
which is started on demand and leaves when it is idle.

# OPTIONS

Options may stand before or after the command's name, and are never abbreviated.
A default is shown in parentheses. Every command takes these, except
*--version*, which stands alone.

@OPTIONS@

# COMMANDS

@COMMANDS@

# EXIT STATUS

*0*
	Solved in the fewest moves known, or the command gives no verdict.

*1*
	A failure or a refusal that is not the solution's fault.

*2*
	A mistake on the command line.

*10*
	Solved in more moves, or the minimum is unknown.

*11*
	Unfinished, or the program solves only a size of its own.

*12*
	A rule was broken.

*13*
	The moves could not be read.

*14*
	The program is unsupported, did not compile, crashed or passed a limit.

*15*
	A wrong answer, or a solution that breaks the rule on recursion.

A batch exits with its highest code, except that 1 wins.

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
	The system service's socket.

_~/.local/state/hanoi_
	A private daemon's database and log.

# SEE ALSO

*hanoid*(8)

The full manual and its examples are in _@DOCDIR@_.
