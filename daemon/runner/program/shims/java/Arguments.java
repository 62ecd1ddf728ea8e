package hanoi_aids;

import hanoi_aids.Caller.CannotCall;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Makes a value of a parameter's type from one of the judge's words, such as "text:A". */
final class Arguments {
    /** A peg that holds disks. They are listed from the bottom. */
    static final class Peg {
        Object object;
        Type type;
        final List<Integer> disks = new ArrayList<>();
    }

    private static final int CAPACITY = 64;
    private static final String CAPACITY_NAME = "(?i).*(cap|size|max|height|length).*";
    private static final String ADDER_NAME = "(?i)(push|add|put|place|insert|append|stack)(on|to)?(top|dis[ck]|ring)?";

    final Map<Integer, Peg> pegs = new TreeMap<>();
    private final String file;

    Arguments(String file) {
        this.file = file;
    }

    /** How many of the words are of the kind that the method's parameters are. */
    static int fit(Method method, List<String> words) {
        int count = 0;
        for (int i = 0; i < words.size(); i++) {
            Class<?> type = method.getParameterTypes()[i];
            boolean isText = type == char.class || type == Character.class || type == String.class;
            boolean isNumber = !isText && (type.isPrimitive() || Number.class.isAssignableFrom(type));
            if (words.get(i).startsWith("text:") == isText && words.get(i).startsWith("number:") == isNumber) count++;
        }
        return count;
    }

    Object make(String word, Type generic) throws ReflectiveOperationException {
        Class<?> type = classOf(generic);
        String[] parts = word.split(":", 2);
        Object value = null;
        switch (parts[0]) {
            case "number": value = type == BigInteger.class ? new BigInteger(parts[1]) : number(new BigInteger(parts[1]).longValue(), type); break;
            case "text": value = text(parts[1], type); break;
            case "list": value = collector(type); break;
            case "new": value = construct(type, Integer.parseInt(parts[1]), "", false); break;
            case "stack": case "tower": value = peg(parts[1].split(":", 3), generic); break;
            case "literal":
                if (parts[1].matches("null|None|nil") && !type.isPrimitive()) return null;
                value = type == boolean.class || type == Boolean.class ? Boolean.valueOf(parts[1]) : collector(type);
        }
        if (value == null)
            throw new CannotCall("the judge cannot pass a " + parts[0] + " as " + type.getSimpleName());
        return value;
    }

    /** A type variable counts as Object. */
    private static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) type = ((ParameterizedType) type).getRawType();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private static Object number(long value, Class<?> type) {
        if (type == int.class || type.isAssignableFrom(Integer.class)) return (int) value;
        if (type == long.class || type == Long.class) return value;
        if (type == short.class || type == Short.class) return (short) value;
        if (type == byte.class || type == Byte.class) return (byte) value;
        if (type == double.class || type == Double.class) return (double) value;
        if (type == float.class || type == Float.class) return (float) value;
        if (type == BigInteger.class) return BigInteger.valueOf(value);
        if (type == AtomicInteger.class) return new AtomicInteger((int) value);
        if (type == int[].class) return new int[] {(int) value};
        if (type == long[].class) return new long[] {value};
        return text(Long.toString(value), type);
    }

    private static Object text(String value, Class<?> type) {
        if (type == char.class || type == Character.class) return value.isEmpty() ? ' ' : value.charAt(0);
        if (type.isEnum())
            for (Object constant : type.getEnumConstants())
                if (((Enum<?>) constant).name().equalsIgnoreCase(value)) return constant;
        return type.isAssignableFrom(String.class) ? value : null;
    }

    private static Object collector(Class<?> type) {
        if (type == StringBuffer.class) return new StringBuffer();
        if (type == StringBuilder.class || type == Appendable.class) return new StringBuilder();
        return Pegs.newCollection(type);
    }

    /** The constant that has the peg's label for its name, or else the one at its place. */
    private static Object constant(Class<?> type, int index, String label) {
        Object[] constants = type.getEnumConstants();
        Object named = text(label, type);
        return named != null || index >= constants.length ? named : constants[index];
    }

    private Object peg(String[] parts, Type type) throws ReflectiveOperationException {
        int index = Integer.parseInt(parts[0]);
        if (classOf(type).isEnum()) return constant(classOf(type), index, parts[2]);
        if (!pegs.containsKey(index)) {
            Peg peg = new Peg();
            for (String disk : parts[1].split(","))
                if (!disk.isEmpty()) peg.disks.add(Integer.valueOf(disk));
            peg.type = type;
            peg.object = newPeg(type, index, parts[2], peg.disks);
            pegs.put(index, peg);
        }
        Object object = pegs.get(index).object;
        return classOf(type).isInstance(object) ? object : null;
    }

    Object newPeg(Type generic, int index, String label, List<Integer> disks) throws ReflectiveOperationException {
        Class<?> type = classOf(generic);
        Collection<Object> list = Pegs.newCollection(type);
        if (list != null) return fillCollection(list, generic, disks);
        Object tower = construct(type, index, label, true);
        Method adder = findAdder(type);
        if (adder == null) return fillField(tower, disks);
        for (int disk : disks) adder.invoke(tower, disk(disk, adder.getParameterTypes()[0]));
        return tower;
    }

    private Object fillCollection(Collection<Object> list, Type type, List<Integer> disks)
            throws ReflectiveOperationException {
        Class<?> item = type instanceof ParameterizedType
            ? classOf(((ParameterizedType) type).getActualTypeArguments()[0]) : Object.class;
        boolean isTopFirst = list instanceof Deque && !usesLastEnd();
        for (int disk : disks) {
            if (isTopFirst) ((Deque<Object>) list).push(disk(disk, item));
            else list.add(disk(disk, item));
        }
        return list;
    }

    /** Java's own push and pop use a deque's first end, but either end can be the top. */
    private boolean usesLastEnd() {
        try {
            String text = Files.readString(Path.of(file));
            return Pattern.compile("\\.(poll|remove)(Last\\(|\\(.*size\\(\\))").matcher(text).find();
        } catch (IOException error) {
            throw new CannotCall("the judge cannot read " + file);
        }
    }

    @SuppressWarnings("unchecked")
    private Object fillField(Object tower, List<Integer> disks) throws ReflectiveOperationException {
        for (Field field : Results.fields(tower.getClass(), false, true)) {
            if (!(field.get(tower) instanceof Collection)) continue;
            fillCollection((Collection<Object>) field.get(tower), field.getGenericType(), disks);
            return tower;
        }
        throw new CannotCall(tower.getClass().getSimpleName() + " has no method such as add or push for a disk");
    }

    private static Method findAdder(Class<?> type) {
        Method best = null;
        for (; type != null && best == null; type = type.getSuperclass())
            for (Method each : type.getDeclaredMethods())
                if (each.getName().matches(ADDER_NAME) && each.getParameterCount() == 1
                        && each.getParameterTypes()[0] != type && each.trySetAccessible()
                        && (best == null || rank(each).compareTo(rank(best)) > 0))
                    best = each;
        return best;
    }

    /** One that takes a number comes first, and then "push" before "add". */
    private static String rank(Method adder) {
        return adder.getParameterTypes()[0].isPrimitive() + adder.getName() + adder;
    }

    private static Object disk(int size, Class<?> type) throws ReflectiveOperationException {
        if (type.isEnum() && size <= type.getEnumConstants().length) return type.getEnumConstants()[size - 1];
        Object number = number(size, type);
        return number != null ? number : construct(type, size, Integer.toString(size), false);
    }

    /** With its shortest constructor, giving that the number or the text wherever one fits. */
    private static Object construct(Class<?> type, int number, String text, boolean isPeg)
            throws ReflectiveOperationException {
        Constructor<?> best = null;
        for (Constructor<?> each : type.getDeclaredConstructors())
            if (!each.isSynthetic() && (best == null || rank(each).compareTo(rank(best)) < 0)) best = each;
        if (best == null || !Results.isOwn(type) || type.isEnum() || Modifier.isAbstract(type.getModifiers()))
            throw new CannotCall("the judge cannot make a " + type.getSimpleName());
        Parameter[] parameters = best.getParameters();
        Object[] values = new Object[parameters.length];
        for (int i = 0; i < values.length; i++) {
            boolean isCapacity = isPeg && parameters[i].getName().matches(CAPACITY_NAME);
            values[i] = initial(type, parameters[i].getType(), isCapacity ? CAPACITY : number, text);
        }
        best.setAccessible(true);
        return best.newInstance(values);
    }

    private static String rank(Constructor<?> constructor) {
        return (char) constructor.getParameterCount() + constructor.toString();
    }

    private static Object initial(Class<?> owner, Class<?> type, int number, String text)
            throws ReflectiveOperationException {
        if (type == owner.getEnclosingClass()) return construct(type, number, "", false);
        if (type == boolean.class) return false;
        Object value = type.isEnum() ? constant(type, number, text) : text(text, type);
        if (value == null && !type.isArray()) value = number(number, type);
        if (value == null) value = collector(type);
        if (value == null)
            throw new CannotCall("the constructor of " + owner.getSimpleName() + " needs a " + type.getSimpleName());
        return value;
    }
}
