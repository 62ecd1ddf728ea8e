package hanoi_aids;

import java.util.ArrayList;
import java.util.List;

/** Stands in for pauses and for clearing the screen, and reports uncaught exceptions briefly. */
public final class Console {
    private static final int SHOWN_FRAMES = 8;
    private static final int SHOWN_CAUSES = 4;

    // Callers catch what the originals throw.
    public static void sleep(Object... time) throws InterruptedException {}

    public static int clear() throws java.io.IOException, InterruptedException {
        System.out.println();
        return 0;
    }

    /** The judge keeps the end of stderr, where a thousand frames leave no room for the cause. */
    public static void begin() {
        Thread.setDefaultUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            public void uncaughtException(Thread thread, Throwable error) {
                System.out.flush();
                Throwable cause = error;
                for (int i = 0; cause != null && i < SHOWN_CAUSES; i++, cause = cause.getCause())
                    cause.setStackTrace(shownFrames(cause));
                System.err.print("Exception in thread \"" + thread.getName() + "\" ");
                error.printStackTrace();
            }
        });
    }

    private static StackTraceElement[] shownFrames(Throwable error) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            String name = frame.getClassName();
            if (frames.size() < SHOWN_FRAMES && !name.startsWith("hanoi_aids.") && !name.contains(".reflect."))
                frames.add(frame);
        }
        return frames.toArray(new StackTraceElement[0]);
    }
}
