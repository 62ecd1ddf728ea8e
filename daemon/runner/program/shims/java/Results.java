package hanoi_aids;

import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.BaseStream;

/** Prints what a method returned or collected: a text as it is, or else one item on each line. */
final class Results {
    private static final int MAX_DEPTH = 4;

    static boolean isOwn(Class<?> type) {
        return !type.isArray() && type.getClassLoader() == Results.class.getClassLoader()
            && !type.getName().startsWith("hanoi_aids.");
    }

    /** The fields that the student declared, in this class and those that it extends. */
    static List<Field> fields(Class<?> type, boolean ofClass, boolean ofInstance) {
        List<Field> fields = new ArrayList<>();
        for (; type != null && isOwn(type); type = type.getSuperclass())
            for (Field field : type.getDeclaredFields())
                if (!field.isSynthetic() && (Modifier.isStatic(field.getModifiers()) ? ofClass : ofInstance)) {
                    field.setAccessible(true);
                    fields.add(field);
                }
        return fields;
    }

    /** Of a text or a collection; otherwise -1. */
    static int length(Object value) {
        if (value instanceof CharSequence) return ((CharSequence) value).length();
        return value instanceof Collection ? ((Collection<?>) value).size() : -1;
    }

    /** Null for what has no items. */
    private static Iterator<?> items(Object value) {
        if (value instanceof Iterator) return (Iterator<?>) value;
        if (value instanceof Iterable) return ((Iterable<?>) value).iterator();
        if (value instanceof BaseStream) return ((BaseStream<?, ?>) value).iterator();
        if (value instanceof Map.Entry) return items(new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()});
        if (value == null || !value.getClass().isArray()) return null;
        List<Object> list = new ArrayList<>();
        for (int i = 0; i < Array.getLength(value); i++) list.add(Array.get(value, i));
        return list.iterator();
    }

    /** A stream does its work only as it is read. */
    static void exhaust(Object result) {
        if (result instanceof Iterator || result instanceof BaseStream)
            for (Iterator<?> items = items(result); items.hasNext();) items.next();
    }

    private static boolean holdsMoves(Object value) {
        return length(value) > 0 || value instanceof Iterable || value instanceof Iterator
            || value instanceof BaseStream || (value != null && value.getClass().isArray());
    }

    /** The result itself, or the one list in an object that also has a count; otherwise null. */
    static Object movesIn(Object result) throws IllegalAccessException {
        if (result == null || holdsMoves(result)) return result;
        List<Object> lists = new ArrayList<>();
        for (Field field : fields(result.getClass(), false, true))
            if (holdsMoves(field.get(result))) lists.add(field.get(result));
        return lists.size() == 1 ? lists.get(0) : null;
    }

    static void print(PrintStream out, List<Object> results) throws ReflectiveOperationException {
        for (Object result : results) {
            Iterator<?> items = result instanceof CharSequence ? List.of(result).iterator() : items(result);
            while (items.hasNext()) {
                String line = write(items.next(), 0);
                out.print(line.endsWith("\n") ? line : line + "\n");
            }
        }
    }

    /** On one line, with spaces between the items of a list or the fields of an object. */
    static void printValue(PrintStream out, Object result) throws ReflectiveOperationException {
        if (result == null) return;
        StringJoiner line = new StringJoiner(" ");
        for (Iterator<?> parts = parts(result); parts.hasNext();) line.add(spell(parts.next()));
        out.print(line + "\n");
    }

    private static Iterator<?> parts(Object value) throws ReflectiveOperationException {
        Iterator<?> items = items(value);
        if (items != null) return items;
        List<Object> parts = new ArrayList<>();
        if (!(value instanceof Enum) && !hasOwnText(value.getClass()))
            for (Field field : fields(value.getClass(), false, true)) parts.add(field.get(value));
        return (parts.isEmpty() ? List.of(value) : parts).iterator();
    }

    /** Every digit of a large number, where toString would round it. */
    private static String spell(Object part) throws ReflectiveOperationException {
        boolean isReal = part instanceof Double || part instanceof Float;
        double number = isReal ? ((Number) part).doubleValue() : Double.NaN;
        return number % 1 == 0 ? new BigDecimal(number).toPlainString() : write(part, 0);
    }

    /** The toString that Java gives a record is final. */
    private static boolean hasOwnText(Class<?> type) throws NoSuchMethodException {
        java.lang.reflect.Method method = type.getMethod("toString");
        boolean isRecord = type.getSuperclass().getName().equals("java.lang.Record");
        return isOwn(method.getDeclaringClass()) && !(isRecord && Modifier.isFinal(method.getModifiers()));
    }

    private static String write(Object value, int depth) throws ReflectiveOperationException {
        if (value == null || value instanceof Number || value instanceof Boolean) return String.valueOf(value);
        if (depth > MAX_DEPTH) return "...";
        if (!(value instanceof Enum) && !hasOwnText(value.getClass())) {
            Iterator<?> items = items(value);
            if (items != null) return writeItems(items, depth);
            if (value instanceof Map || isOwn(value.getClass())) return writeFields(value, depth);
        }
        return depth == 0 ? value.toString() : '"' + value.toString() + '"';
    }

    private static String writeItems(Iterator<?> items, int depth) throws ReflectiveOperationException {
        StringJoiner text = new StringJoiner(", ", "[", "]");
        while (items.hasNext()) text.add(write(items.next(), depth + 1));
        return text.toString();
    }

    private static String writeFields(Object value, int depth) throws ReflectiveOperationException {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        if (value instanceof Map)
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet())
                text.add("\"" + entry.getKey() + "\": " + write(entry.getValue(), depth + 1));
        for (Field field : fields(value.getClass(), false, true))
            text.add("\"" + field.getName() + "\": " + write(field.get(value), depth + 1));
        return text.toString();
    }
}
