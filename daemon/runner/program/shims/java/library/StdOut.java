/** For programs that use it with no import. */
public class StdOut extends edu.princeton.cs.algs4.StdOut {}
