package hanoi_aids;

/** Stands in for pauses and for clearing the screen. Callers catch what the originals throw. */
public final class Console {
    public static void sleep(Object... time) throws InterruptedException {}

    public static int clear() throws java.io.IOException, InterruptedException {
        System.out.println();
        return 0;
    }
}
