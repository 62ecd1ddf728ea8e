namespace HanoiAids
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;
    using System.Reflection;
    using System.Text;

    /// <summary>Prints what a method returned or collected: a text as it is, or else one item on each line.</summary>
    static class Results
    {
        const int MaxDepth = 4;

        /// <summary>Those that the student declared, in the object's class and those that it extends.</summary>
        public static IEnumerable<FieldInfo> Fields(object value)
        {
            for (Type type = value.GetType(); Start.IsOwn(type) && !type.IsEnum; type = type.BaseType)
                foreach (FieldInfo field in type.GetFields(Start.Declared & ~BindingFlags.Static).OrderBy(each => each.MetadataToken))
                    yield return field;
        }

        static bool IsText(object value)
        {
            return value is string || value is StringBuilder;
        }

        /// <summary>Of a text or a collection that can grow; otherwise -1.</summary>
        public static int Length(object value)
        {
            if (IsText(value)) return value.ToString().Length;
            return value is ICollection && !(value is Array) ? ((ICollection)value).Count : -1;
        }

        /// <summary>Of a list, a tuple or the rows of a table. Null for what has no items.</summary>
        static IEnumerable<object> Items(object value)
        {
            if (value == null || IsText(value)) return null;
            var table = value as Array;
            if (table != null && table.Rank == 2)
                return Enumerable.Range(0, table.GetLength(0)).Select(row =>
                    (object)Enumerable.Range(0, table.GetLength(1)).Select(column => table.GetValue(row, column)));
            if (value is IEnumerable) return ((IEnumerable)value).Cast<object>();
            var tuple = value as System.Runtime.CompilerServices.ITuple;
            if (tuple != null) return Enumerable.Range(0, tuple.Length).Select(i => tuple[i]);
            if (value.GetType().Name != typeof(KeyValuePair<,>).Name) return null;
            return new[] { "Key", "Value" }.Select(name => value.GetType().GetProperty(name).GetValue(value));
        }

        /// <summary>An iterator does its work only as it is read.</summary>
        public static void Exhaust(object result)
        {
            if (result is IEnumerable)
                foreach (object unused in (IEnumerable)result) {}
        }

        static bool HoldsMoves(object value)
        {
            return IsText(value) ? Length(value) > 0 : value is IEnumerable;
        }

        /// <summary>The result itself, or the one list in a tuple or an object that also has a count; otherwise null.</summary>
        public static object MovesIn(object result)
        {
            if (result == null || HoldsMoves(result)) return result;
            var lists = (Items(result) ?? Fields(result).Select(field => field.GetValue(result))).Where(HoldsMoves).ToList();
            return lists.Count == 1 ? lists[0] : null;
        }

        public static void Print(TextWriter output, IEnumerable<object> results)
        {
            foreach (object item in results.SelectMany(result => Items(result) ?? new[] { result }))
                if (!(item is TextWriter)) output.WriteLine(Write(item, 0).TrimEnd('\n'));
        }

        /// <summary>On one line, with spaces between the items of a list or the fields of an object.</summary>
        public static void PrintValue(TextWriter output, object result)
        {
            if (result == null) return;
            var parts = Items(result) ?? (IsPlainObject(result) ? Fields(result).Select(field => field.GetValue(result)) : new[] { result });
            output.WriteLine(string.Join(" ", parts.Select(Spell)));
        }

        /// <summary>Every digit of a large number, where ToString would round it.</summary>
        static string Spell(object part)
        {
            double number = part is double || part is float ? Convert.ToDouble(part) : double.NaN;
            return number % 1 == 0 && number >= 0 && number < ulong.MaxValue ? ((ulong)number).ToString() : Write(part, 0);
        }

        /// <summary>Whether it is the student's, and has no ToString that they wrote.</summary>
        static bool IsPlainObject(object value)
        {
            MethodInfo text = value.GetType().GetMethod("ToString", Type.EmptyTypes);
            return Fields(value).Any() && (!Start.IsOwn(text.DeclaringType)
                || text.IsDefined(typeof(System.Runtime.CompilerServices.CompilerGeneratedAttribute)));
        }

        static string Write(object value, int depth)
        {
            if (value == null) return "null";
            if (depth > MaxDepth) return "...";
            var items = Items(value);
            if (items != null) return "[" + string.Join(", ", items.Select(item => Write(item, depth + 1))) + "]";
            if (IsPlainObject(value))
                return "{" + string.Join(", ", Fields(value).Select(field =>
                    "\"" + Name(field) + "\": " + Write(field.GetValue(value), depth + 1))) + "}";
            return depth == 0 || (value.GetType().IsPrimitive && !(value is char)) ? value.ToString() : "\"" + value + "\"";
        }

        /// <summary>The property From keeps its value in a field called &lt;From&gt;k__BackingField.</summary>
        static string Name(FieldInfo field)
        {
            return field.Name.TrimStart('<', '_').Split('>')[0];
        }
    }
}
