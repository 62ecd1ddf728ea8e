namespace HanoiAids
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using System.Text.RegularExpressions;

    /// <summary>A peg that holds disks. They are listed from the bottom.</summary>
    sealed class Peg
    {
        public object Holder;
        public int[] Disks;
    }

    /// <summary>Makes a value of a parameter's type from one of the judge's words, such as "text:A".</summary>
    sealed class Arguments
    {
        const int Capacity = 64;
        const string CapacityName = "(?i)cap|size|max|height|length";
        const string AdderName = "(?i)^(push|add|put|place|insert|append)(on|to)?(top|last|dis[ck]|ring)?$";

        public readonly SortedDictionary<int, Peg> Pegs = new SortedDictionary<int, Peg>();

        /// <summary>How many of the words are of the kind that the method's parameters are.</summary>
        public static int Fit(MethodInfo method, string[] words)
        {
            return method.GetParameters().Where((parameter, i) =>
            {
                Type type = parameter.ParameterType;
                bool isText = type == typeof(char) || type == typeof(string);
                return words[i].StartsWith("text:") == isText && words[i].StartsWith("number:") == (type.IsPrimitive && !isText);
            }).Count();
        }

        public object Make(string word, Type type)
        {
            if (type.IsByRef) type = type.GetElementType();
            type = Nullable.GetUnderlyingType(type) ?? type;
            string[] parts = word.Split(new[] { ':' }, 2);
            object value = null;
            switch (parts[0])
            {
                case "number": value = Number(parts[1], type) ?? Text(parts[1], type); break;
                case "text": value = Text(parts[1], type); break;
                case "list": value = Collector(type); break;
                case "new": value = Construct(type, int.Parse(parts[1]), "", false); break;
                case "stack": case "tower": value = FindPeg(parts[1].Split(new[] { ':' }, 3), type); break;
                case "literal":
                    if (Regex.IsMatch(parts[1], "^(null|None|nil)$") && !type.IsValueType) return null;
                    value = type == typeof(bool) ? parts[1].ToLower() == "true" : Collector(type);
                    break;
            }
            if (value == null) throw new CannotCall("the judge cannot pass a " + parts[0] + " as " + type.Name);
            return value;
        }

        static object Number(string digits, Type type)
        {
            if (type == typeof(object)) type = typeof(int);
            MethodInfo parse = type.GetMethod("Parse", new[] { typeof(string) });
            if (parse == null || !type.IsValueType || type == typeof(bool) || Start.IsOwn(type)) return null;
            try { return parse.Invoke(null, new object[] { digits }); }
            catch (TargetInvocationException) { throw new CannotCall(digits + " does not fit in " + type.Name); }
        }

        static object Text(string text, Type type)
        {
            if (type == typeof(char)) return text.FirstOrDefault();
            if (type.IsEnum)
                return Enum.GetValues(type).Cast<object>().FirstOrDefault(each => each.ToString().ToLower() == text.ToLower());
            return type.IsAssignableFrom(typeof(string)) ? text : null;
        }

        /// <summary>The constant that has the peg's label for its name, or else the one at its place.</summary>
        static object Constant(Type type, int index, string label)
        {
            return Text(label, type) ?? Enum.GetValues(type).Cast<object>().ElementAtOrDefault(index);
        }

        static object Collector(Type type)
        {
            if (type == typeof(System.IO.TextWriter)) return Console.Out;
            if (type.IsInterface && type.GetGenericArguments().Length == 1)
            {
                Type list = typeof(List<>).MakeGenericType(type.GetGenericArguments());
                if (type.IsAssignableFrom(list)) type = list;
            }
            bool collects = type == typeof(System.Text.StringBuilder) || typeof(ICollection).IsAssignableFrom(type);
            return collects && type.GetConstructor(Type.EmptyTypes) != null ? Activator.CreateInstance(type) : null;
        }

        object FindPeg(string[] parts, Type type)
        {
            int index = int.Parse(parts[0]);
            if (type.IsEnum) return Constant(type, index, parts[2]);
            if (!Pegs.ContainsKey(index))
            {
                var peg = new Peg { Holder = Collector(type) ?? Construct(type, index, parts[2], true) };
                peg.Disks = parts[1].Split(',').Where(disk => disk != "").Select(int.Parse).ToArray();
                Fill(peg.Holder, peg.Disks);
                Pegs[index] = peg;
            }
            return type.IsInstanceOfType(Pegs[index].Holder) ? Pegs[index].Holder : null;
        }

        /// <summary>Through its own method for that, or else in the collection that it holds.</summary>
        static void Fill(object holder, int[] disks)
        {
            MethodInfo adder = holder.GetType().GetMethods(Start.Declared & ~BindingFlags.DeclaredOnly)
                .Where(each => Regex.IsMatch(each.Name, AdderName) && each.GetParameters().Length == 1
                    && each.GetParameters()[0].ParameterType != holder.GetType())
                .OrderByDescending(each => each.GetParameters()[0].ParameterType.IsPrimitive)
                .ThenBy(each => each.MetadataToken).FirstOrDefault();
            object inner = HanoiAids.Pegs.FindCollection(holder);
            if (adder != null)
                foreach (int disk in disks) adder.Invoke(holder, new[] { Disk(disk, adder.GetParameters()[0].ParameterType) });
            else if (inner != null && inner != holder)
                Fill(inner, disks);
            else
                throw new CannotCall(holder.GetType().Name + " has no method such as Add or Push for a disk");
        }

        static object Disk(int size, Type type)
        {
            string digits = size.ToString();
            return Number(digits, type) ?? Text(digits, type) ?? Construct(type, size, digits, false);
        }

        /// <summary>With its shortest constructor, giving that the number or the text wherever one fits.</summary>
        static object Construct(Type type, int number, string text, bool isPeg)
        {
            if (!Start.IsOwn(type) || type.IsEnum || type.IsAbstract) throw new CannotCall("the judge cannot make a " + type.Name);
            ConstructorInfo best = type.GetConstructors(Start.Declared & ~BindingFlags.Static)
                .Where(each => each.GetParameters().All(parameter => parameter.ParameterType != type))
                .OrderBy(each => each.GetParameters().Length).ThenBy(each => each.MetadataToken).FirstOrDefault();
            if (best == null) return Activator.CreateInstance(type);
            return best.Invoke(best.GetParameters().Select(parameter =>
                Initial(parameter, isPeg && Regex.IsMatch(parameter.Name, CapacityName) ? Capacity : number, text)).ToArray());
        }

        static object Initial(ParameterInfo parameter, int number, string text)
        {
            Type type = parameter.ParameterType;
            if (type == typeof(bool)) return parameter.IsOptional && (bool)parameter.DefaultValue;
            object value = type.IsEnum ? Constant(type, number, text)
                : Text(text, type) ?? Number(number.ToString(), type) ?? Collector(type);
            if (value != null || parameter.IsOptional) return value ?? parameter.DefaultValue;
            throw new CannotCall("the constructor of " + parameter.Member.DeclaringType.Name + " needs a " + type.Name);
        }
    }
}
