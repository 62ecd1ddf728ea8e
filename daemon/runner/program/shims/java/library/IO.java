import java.util.Scanner;

/** Stands in for java.lang.IO, which came with Java 25. */
public class IO {
    private static Scanner in;

    public static void print(Object value) { System.out.print(value); }
    public static void println() { System.out.println(); }
    public static void println(Object value) { System.out.println(value); }

    public static String readln() {
        if (in == null) in = new Scanner(System.in);
        return in.hasNextLine() ? in.nextLine() : null;
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}
