/** For programs that use it with no import. */
public class StdIn extends edu.princeton.cs.algs4.StdIn {}
