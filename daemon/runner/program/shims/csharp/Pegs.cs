/// <summary>The recipe turns peg.Push(disk) into peg.HanoiLook().Push(disk), since Push cannot be overridden.</summary>
static class HanoiLookExtension
{
    public static T HanoiLook<T>(this T collection) where T : class
    {
        HanoiAids.Pegs.Look();
        return collection;
    }
}

namespace HanoiAids
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;

    /// <summary>Watches pegs that hold disks, and prints each board that they pass through.</summary>
    sealed class Pegs
    {
        const int MaxDepth = 2;

        static Pegs watched; // null while nothing is watched

        Peg[] pegs;
        TextWriter output;
        int[][] last;
        bool missedChange;

        public static void Watch(IDictionary<int, Peg> given, TextWriter output, Action call)
        {
            if (given.Count < 2) throw new CannotCall("its pegs are not lists of disks");
            var pegs = new Pegs { pegs = given.Values.ToArray(), output = output };
            foreach (Peg peg in pegs.pegs)
                if (FindCollection(peg.Holder) == null || !Read(peg).SequenceEqual(peg.Disks))
                    throw new CannotCall("the judge cannot see the disks in a " + peg.Holder.GetType().Name);
            pegs.Print(pegs.pegs.Select(Read).ToArray());
            watched = pegs;
            call();
            pegs.Show(true);
            if (pegs.missedChange) throw new CannotCall("the judge cannot see each change to its pegs");
        }

        public static void Look()
        {
            if (watched != null) watched.Show(false);
        }

        /// <summary>The holder itself, or the first of .NET's collections in it; or null.</summary>
        public static ICollection FindCollection(object holder, int depth = 0)
        {
            if (holder == null || holder is Array || depth > MaxDepth) return null;
            return holder as ICollection ?? Results.Fields(holder)
                .Select(field => FindCollection(field.GetValue(holder), depth + 1)).FirstOrDefault(each => each != null);
        }

        /// <summary>A Stack lists its top first.</summary>
        static int[] Read(Peg peg)
        {
            ICollection collection = FindCollection(peg.Holder) ?? new int[0];
            var sizes = collection.Cast<object>().Select(SizeOf);
            return (collection is IList || collection.GetType().GetMethod("Pop") == null ? sizes : sizes.Reverse()).ToArray();
        }

        /// <summary>0 for what is no disk.</summary>
        static int SizeOf(object disk)
        {
            int size;
            if (disk == null) return 0;
            if (!Start.IsOwn(disk.GetType())) return int.TryParse(disk.ToString(), out size) ? size : 0;
            return Results.Fields(disk).Where(field => !Start.IsOwn(field.FieldType))
                .Select(field => SizeOf(field.GetValue(disk))).FirstOrDefault(each => each != 0);
        }

        /// <summary>While a disk is being carried it is on no peg, or on two, and that is no board.</summary>
        void Show(bool isFinal)
        {
            int[][] board = pegs.Select(Read).ToArray();
            bool isWhole = AllDisks(board).SequenceEqual(AllDisks(last));
            if (!(isFinal || isWhole) || board.Zip(last, Enumerable.SequenceEqual).All(same => same)) return;
            int moved = board.Zip(last, (now, before) => now.Except(before).Count()).Sum();
            missedChange |= isWhole && moved > 1 && Start.IsOwn(pegs[0].Holder.GetType());
            if (!missedChange) Print(board);
        }

        static IEnumerable<int> AllDisks(int[][] board)
        {
            return board.SelectMany(peg => peg).OrderBy(disk => disk);
        }

        void Print(int[][] board)
        {
            output.WriteLine("[" + string.Join(", ", board.Select(peg => "[" + string.Join(", ", peg) + "]")) + "]");
            last = board;
        }
    }
}
