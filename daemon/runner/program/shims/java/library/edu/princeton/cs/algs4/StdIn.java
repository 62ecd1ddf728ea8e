package edu.princeton.cs.algs4;

import java.util.Locale;
import java.util.Scanner;

/** The judge's stand-in for the class of this name in Princeton's courses. */
public class StdIn {
    private static final Scanner in = new Scanner(System.in, "UTF-8").useLocale(Locale.US);

    public static boolean isEmpty() { return !in.hasNext(); }
    public static boolean hasNextLine() { return in.hasNextLine(); }
    public static boolean hasNextChar() { return in.hasNextLine(); }
    public static String readString() { return in.next(); }
    public static byte readByte() { return in.nextByte(); }
    public static short readShort() { return in.nextShort(); }
    public static int readInt() { return in.nextInt(); }
    public static long readLong() { return in.nextLong(); }
    public static float readFloat() { return in.nextFloat(); }
    public static double readDouble() { return in.nextDouble(); }
    public static boolean readBoolean() { return in.next().matches("(?i)true|1"); }
    public static String readLine() { return in.hasNextLine() ? in.nextLine() : null; }
    public static String readAll() { return in.findWithinHorizon("(?s).*", 0); }
    public static String[] readAllLines() { return readAll().lines().toArray(String[]::new); }
    public static String[] readAllStrings() { return in.tokens().toArray(String[]::new); }
    public static int[] readAllInts() { return in.tokens().mapToInt(Integer::parseInt).toArray(); }
    public static long[] readAllLongs() { return in.tokens().mapToLong(Long::parseLong).toArray(); }

    public static char readChar() {
        return (hasNextChar() ? in.findWithinHorizon("(?s).", 1) : in.next()).charAt(0);
    }
}
