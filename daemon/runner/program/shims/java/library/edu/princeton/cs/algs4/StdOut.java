package edu.princeton.cs.algs4;

import java.util.Locale;

/** The judge's stand-in for the class of this name in Princeton's courses. */
public class StdOut {
    public static void print() {}
    public static void print(Object value) { System.out.print(value); }
    public static void println() { System.out.println(); }
    public static void println(Object value) { System.out.println(value); }
    public static void printf(String format, Object... values) { printf(Locale.US, format, values); }

    public static void printf(Locale locale, String format, Object... values) {
        System.out.printf(locale, format, values);
    }
}
