/* Loaded into a runtime, such as Java's, that offers its console only on a terminal. */
int isatty(int fd) { return fd == 0 || fd == 1; }
