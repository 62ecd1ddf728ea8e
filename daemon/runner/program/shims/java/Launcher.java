package hanoi_aids;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts a program as Java 25 does: its main need not be public or static, or have a parameter.
 * The words are CLASS ARGUMENT...
 */
public final class Launcher {
    public static void main(String[] words) throws Throwable {
        Console.begin();
        Class<?> owner = Class.forName(words[0]);
        Object[] values = {Arrays.copyOfRange(words, 1, words.length)};
        try {
            Method main = findMain(owner);
            main.setAccessible(true);
            Object receiver = Modifier.isStatic(main.getModifiers()) ? null : make(owner);
            main.invoke(receiver, Arrays.copyOf(values, main.getParameterCount()));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } catch (NoSuchMethodException missing) {
            System.err.println("class " + words[0] + " needs: public static void main(String[] args)");
            System.exit(1);
        }
    }

    private static Method findMain(Class<?> owner) throws NoSuchMethodException {
        try {
            return owner.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException missing) {
            return owner.getDeclaredMethod("main");
        }
    }

    private static Object make(Class<?> owner) throws ReflectiveOperationException {
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
