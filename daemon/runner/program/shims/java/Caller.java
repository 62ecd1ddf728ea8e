package hanoi_aids;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Calls one method of the submission and prints its answer. The words are
 * UNIT ANSWER FILE CLASS FUNCTION RECEIVER ARGUMENT..., where UNIT only gives the package.
 * These files must compile on Java 11, which Ubuntu 22.04 has.
 */
public final class Caller {
    /** Our own failure to make the call, which is never the student's. */
    static final class CannotCall extends Error {
        CannotCall(String reason) {
            super(reason);
        }
    }

    /** A field may keep System.out from the start, so one stream is switched on and off. */
    private static final class StudentOutput extends FilterOutputStream {
        boolean heard;

        StudentOutput() {
            super(System.out);
        }

        public void write(int value) throws IOException {
            if (heard) out.write(value);
        }

        public void write(byte[] bytes, int start, int length) throws IOException {
            if (heard) out.write(bytes, start, length);
        }
    }

    private static final int CANNOT_CALL = 97;

    private final StudentOutput output = new StudentOutput();
    private final String answer;
    private final Arguments arguments;
    private final Method method;
    private final List<String> words;
    private Object receiver;
    private Object[] values;

    private Caller(String[] all) throws IOException {
        System.setOut(new PrintStream(output, true, "UTF-8"));
        answer = all[1];
        arguments = new Arguments(all[2]);
        words = Arrays.asList(all).subList(6, all.length);
        method = findMethod(findClass(all[0], all[3]), all[4]);
    }

    public static void main(String[] words) throws Throwable {
        Console.begin();
        PrintStream out = new PrintStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, "UTF-8");
        try {
            Caller caller = new Caller(words);
            caller.prepare(words[5]);
            caller.answer(out);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } catch (CannotCall | ReflectiveOperationException failure) {
            System.err.println("cannot call: " + failure.getMessage());
            System.exit(CANNOT_CALL);
        } finally {
            out.flush();
        }
    }

    private static Class<?> findClass(String unit, String scope) {
        for (int dot = unit.length(); dot >= 0;) {
            dot = unit.lastIndexOf('.', dot - 1);
            try {
                return Class.forName(unit.substring(0, dot + 1) + scope.replace('.', '$'));
            } catch (ClassNotFoundException missing) {
                // The last dot may have been in the file's name, not in its package.
            }
        }
        throw new CannotCall("there is no class " + scope);
    }

    /** Of overloads that fit equally well, the first by its text, since reflection has no order. */
    private Method findMethod(Class<?> owner, String name) {
        Method best = null;
        for (Method each : owner.getDeclaredMethods()) {
            if (!each.getName().equals(name) || each.isBridge() || each.getParameterCount() != words.size())
                continue;
            int gain = best == null ? 1 : Arguments.fit(each, words) - Arguments.fit(best, words);
            if (gain > 0 || (gain == 0 && each.toString().compareTo(best.toString()) < 0)) best = each;
        }
        if (best == null) throw new CannotCall("there is no method " + name + " in " + owner.getName());
        if (Modifier.isAbstract(best.getModifiers())) throw new CannotCall(name + " is abstract");
        best.setAccessible(true);
        return best;
    }

    private void prepare(String receiverWord) throws ReflectiveOperationException {
        if (!Modifier.isStatic(method.getModifiers()))
            receiver = arguments.make(receiverWord, method.getDeclaringClass());
        values = new Object[words.size()];
        for (int i = 0; i < values.length; i++)
            values[i] = arguments.make(words.get(i), method.getGenericParameterTypes()[i]);
    }

    private void answer(PrintStream out) throws ReflectiveOperationException, IOException {
        switch (answer) {
            case "printed": callHeard(); break;
            case "returned": Results.print(out, returned()); break;
            case "value": Results.printValue(out, method.invoke(receiver, values)); break;
            case "kept": Results.print(out, kept()); break;
            case "stacks": Pegs.watch(arguments, out); callWatched(); break;
            default: throw new CannotCall("the answer cannot be " + answer);
        }
    }

    /** A writer in a field is often flushed only by main. */
    private void flushWriters() throws IllegalAccessException, IOException {
        for (Field field : ownFields())
            if (field.get(receiver) instanceof Flushable) ((Flushable) field.get(receiver)).flush();
    }

    private void callHeard() throws ReflectiveOperationException, IOException {
        flushWriters();
        output.heard = true;
        Results.exhaust(method.invoke(receiver, values));
        try {
            flushWriters();
        } catch (IOException closed) {
            // The method closed it, which flushed it.
        }
    }

    private void callWatched() throws ReflectiveOperationException {
        method.invoke(receiver, values);
        Pegs.finish();
    }

    private List<Object> returned() throws ReflectiveOperationException {
        Object result = Results.movesIn(method.invoke(receiver, values));
        if (result != null) return List.of(result);
        List<Object> lists = new ArrayList<>();
        for (int i = 0; i < values.length; i++)
            if (words.get(i).equals("list:")) lists.add(values[i]);
        return lists;
    }

    /** The one field that was empty and has grown, unless the method was to return its moves. */
    private List<Object> kept() throws ReflectiveOperationException {
        List<Field> empty = new ArrayList<>();
        for (Field field : ownFields())
            if (Results.length(field.get(receiver)) <= 0) empty.add(field);
        method.invoke(receiver, values);
        List<Object> grown = new ArrayList<>();
        for (Field field : empty)
            if (Results.length(field.get(receiver)) > 0) grown.add(field.get(receiver));
        return grown.size() == 1 && method.getReturnType().isPrimitive() ? grown : List.of();
    }

    private List<Field> ownFields() {
        return Results.fields(method.getDeclaringClass(), true, receiver != null);
    }
}
