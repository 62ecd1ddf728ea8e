package hanoi_aids;

import hanoi_aids.Caller.CannotCall;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Stack;

/**
 * Watches pegs that hold disks, and prints each board that they pass through. It looks before each
 * change to one of its own collections. For stacks that students write themselves, the recipe
 * also puts a look at the start of every method.
 */
public final class Pegs {
    /** Where a peg keeps its disks: in a collection, an array or a chain of nodes. */
    private static final class Layout {
        final List<Field> path; // from the peg to what holds the disks
        Field count; // beside an array
        int countOffset;
        Field next; // of a node
        boolean isTopFirst;

        Layout(List<Field> path) {
            this.path = path;
        }

        List<Integer> read(Object peg) throws IllegalAccessException {
            Object owner = null, holder = peg;
            for (Field field : path) {
                owner = holder;
                holder = owner == null ? null : field.get(owner);
            }
            List<Integer> disks = new ArrayList<>();
            if (holder instanceof Collection) {
                for (Object item : (Collection<?>) holder) disks.add(sizeOf(item));
            } else if (count != null && holder != null) {
                int length = Math.min(count.getInt(owner) + countOffset, Array.getLength(holder));
                for (int i = 0; i < length; i++) disks.add(sizeOf(Array.get(holder, i)));
            } else if (next != null) {
                for (; holder != null && disks.size() <= MAX_DISKS; holder = next.get(holder)) disks.add(sizeOf(holder));
            }
            if (isTopFirst) Collections.reverse(disks);
            return disks;
        }
    }

    private static final int MAX_DISKS = 64;
    private static final int MAX_DEPTH = 2;
    private static final List<Integer> SAMPLE = List.of(3, 2, 1);

    private static Pegs watched; // null while nothing is watched

    private final List<Object> objects = new ArrayList<>();
    private final List<Layout> layouts = new ArrayList<>();
    private final PrintStream out;
    private boolean seesEveryChange = true;
    private int diskCount;
    private List<List<Integer>> last = new ArrayList<>();

    private Pegs(PrintStream out) {
        this.out = out;
    }

    static void watch(Arguments arguments, PrintStream out) throws ReflectiveOperationException {
        if (arguments.pegs.size() < 2) throw new CannotCall("its pegs are not lists of disks");
        Pegs pegs = new Pegs(out);
        for (Arguments.Peg peg : arguments.pegs.values()) {
            Object sample = arguments.newPeg(peg.type, 0, "A", SAMPLE);
            Layout layout = findLayout(sample, sample, List.of());
            if (layout == null || !layout.read(peg.object).equals(peg.disks))
                throw new CannotCall("the judge cannot see the disks in a " + sample.getClass().getSimpleName());
            pegs.seesEveryChange &= replaceCollection(peg.object, layout.path);
            pegs.objects.add(peg.object);
            pegs.layouts.add(layout);
            pegs.last.add(peg.disks);
            pegs.diskCount += peg.disks.size();
        }
        out.println(pegs.last);
        watched = pegs;
    }

    public static void look() {
        if (watched != null) watched.show(false);
    }

    static void finish() {
        watched.show(true);
    }

    /** While a disk is being carried it is on no peg, or on two, and that is no board. */
    private void show(boolean isFinal) {
        List<List<Integer>> board = read();
        if (board.equals(last) || !(isFinal || isWhole(board))) return;
        if (!seesEveryChange && isWhole(board) && disksMoved(board) > 1)
            throw new CannotCall("the judge cannot see each change to its pegs");
        out.println(board);
        last = board;
    }

    private List<List<Integer>> read() {
        List<List<Integer>> board = new ArrayList<>();
        watched = null; // since a student's own collection looks as it is read
        try {
            for (int i = 0; i < objects.size(); i++) board.add(layouts.get(i).read(objects.get(i)));
        } catch (IllegalAccessException error) {
            throw new CannotCall(error.getMessage());
        }
        watched = this;
        return board;
    }

    private boolean isWhole(List<List<Integer>> board) {
        boolean[] seen = new boolean[diskCount + 1];
        int count = 0;
        for (List<Integer> peg : board)
            for (int disk : peg) {
                if (disk < 1 || disk > diskCount || seen[disk]) return false;
                seen[disk] = true;
                count++;
            }
        return count == diskCount;
    }

    private int disksMoved(List<List<Integer>> board) {
        int count = 0;
        for (int i = 0; i < board.size(); i++)
            for (Integer disk : board.get(i))
                if (!last.get(i).contains(disk)) count++;
        return count;
    }

    /** 0 for what is no disk. */
    private static int sizeOf(Object disk) throws IllegalAccessException {
        if (disk instanceof Number) return ((Number) disk).intValue();
        if (disk instanceof Enum) return ((Enum<?>) disk).ordinal() + 1;
        if (disk == null) return 0;
        if (!Results.isOwn(disk.getClass())) return disk.toString().matches("[0-9]{1,2}") ? Integer.parseInt(disk.toString()) : 0;
        for (Field field : Results.fields(disk.getClass(), false, true)) {
            int size = field.getType() == disk.getClass() ? 0 : sizeOf(field.get(disk));
            if (size != 0) return size;
        }
        return 0;
    }

    /** The first layout at or below `holder` by which the sample peg shows the disks put on it. */
    private static Layout findLayout(Object sample, Object holder, List<Field> path) throws IllegalAccessException {
        if (holder instanceof Collection) return confirm(new Layout(path), sample);
        if (holder == null || path.size() > MAX_DEPTH) return null;
        for (Field field : Results.fields(holder.getClass(), false, true)) {
            List<Field> longer = new ArrayList<>(path);
            longer.add(field);
            Layout layout;
            if (field.getType().isArray()) {
                layout = findCount(sample, holder, new Layout(longer));
            } else if (field.getType() == holder.getClass()) {
                layout = new Layout(path);
                layout.next = field;
                layout = confirm(layout, sample);
            } else {
                layout = findLayout(sample, field.get(holder), longer);
            }
            if (layout != null) return layout;
        }
        return null;
    }

    /** An array's count is either the number of its disks or the index of the top one. */
    private static Layout findCount(Object sample, Object owner, Layout layout) throws IllegalAccessException {
        for (Field field : Results.fields(owner.getClass(), false, true)) {
            if (field.getType() != int.class) continue;
            layout.count = field;
            layout.countOffset = SAMPLE.size() - field.getInt(owner);
            if (layout.countOffset == 0 || layout.countOffset == 1) return confirm(layout, sample);
        }
        return null;
    }

    private static Layout confirm(Layout layout, Object sample) throws IllegalAccessException {
        layout.isTopFirst = !layout.read(sample).equals(SAMPLE);
        return layout.read(sample).equals(SAMPLE) ? layout : null;
    }

    /** False if the disks are not in one of Java's collections. */
    private static boolean replaceCollection(Object peg, List<Field> path) throws IllegalAccessException {
        if (path.isEmpty()) return !Results.isOwn(peg.getClass());
        for (Field field : path.subList(0, path.size() - 1)) peg = field.get(peg);
        Field field = path.get(path.size() - 1);
        Object old = field.get(peg);
        Collection<Object> copy = old == null ? null : newCollection(old.getClass());
        if (copy == null) return false;
        copy.addAll((Collection<?>) old);
        field.set(peg, copy);
        return true;
    }

    /** An empty watched collection of that type, or null. */
    static Collection<Object> newCollection(Class<?> type) {
        if (type.isAssignableFrom(WatchedList.class)) return new WatchedList();
        if (type.isAssignableFrom(WatchedStack.class)) return new WatchedStack();
        if (type.isAssignableFrom(WatchedLinkedList.class)) return new WatchedLinkedList();
        return type.isAssignableFrom(WatchedDeque.class) ? new WatchedDeque() : null;
    }

    // Java's other ways to add or remove one item go through these.

    private static final class WatchedList extends ArrayList<Object> {
        public boolean add(Object item) { look(); return super.add(item); }
        public void add(int index, Object item) { look(); super.add(index, item); }
        public Object remove(int index) { look(); return super.remove(index); }
        public boolean remove(Object item) { look(); return super.remove(item); }
        public Object removeLast() { return remove(size() - 1); }
    }

    private static final class WatchedStack extends Stack<Object> {
        public boolean add(Object item) { look(); return super.add(item); }
        public void addElement(Object item) { look(); super.addElement(item); }
        public void insertElementAt(Object item, int index) { look(); super.insertElementAt(item, index); }
        public Object remove(int index) { look(); return super.remove(index); }
        public void removeElementAt(int index) { look(); super.removeElementAt(index); }
    }

    private static final class WatchedLinkedList extends LinkedList<Object> {
        public boolean add(Object item) { look(); return super.add(item); }
        public void add(int index, Object item) { look(); super.add(index, item); }
        public void addFirst(Object item) { look(); super.addFirst(item); }
        public void addLast(Object item) { look(); super.addLast(item); }
        public Object remove(int index) { look(); return super.remove(index); }
        public boolean remove(Object item) { look(); return super.remove(item); }
        public Object removeFirst() { look(); return super.removeFirst(); }
        public Object removeLast() { look(); return super.removeLast(); }
        public Object poll() { look(); return super.poll(); }
        public Object pollFirst() { look(); return super.pollFirst(); }
        public Object pollLast() { look(); return super.pollLast(); }
    }

    private static final class WatchedDeque extends ArrayDeque<Object> {
        public void addFirst(Object item) { look(); super.addFirst(item); }
        public void addLast(Object item) { look(); super.addLast(item); }
        public Object pollFirst() { look(); return super.pollFirst(); }
        public Object pollLast() { look(); return super.pollLast(); }
    }
}
