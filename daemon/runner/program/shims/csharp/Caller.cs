namespace HanoiAids
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;
    using System.Reflection;
    using System.Text;

    /// <summary>Our own failure to make the call, which is never the student's.</summary>
    sealed class CannotCall : Exception
    {
        public const int Status = 97;

        public CannotCall(string reason) : base(reason) {}
    }

    /// <summary>Calls one method and prints its answer. The words are ANSWER FILE CLASS FUNCTION RECEIVER ARGUMENT...</summary>
    sealed class Caller
    {
        /// <summary>A field may keep Console.Out from the start, so one writer is switched on and off.</summary>
        sealed class StudentOutput : TextWriter
        {
            public TextWriter Heard = Null;

            public override Encoding Encoding { get { return Encoding.UTF8; } }
            public override void Write(char letter) { Heard.Write(letter); }
            public override void Write(string text) { Heard.Write(text); }
            public override void WriteLine(string text) { Heard.WriteLine(text); }
        }

        readonly TextWriter output = Console.Out;
        readonly StudentOutput student = new StudentOutput();
        readonly Arguments arguments = new Arguments();
        readonly string[] words;
        readonly MethodInfo method;
        readonly object receiver;
        readonly object[] values;

        Caller(string[] all)
        {
            Console.SetOut(student);
            words = all.Skip(5).ToArray();
            method = FindMethod(all[2], all[3]);
            System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(method.DeclaringType.TypeHandle);
            receiver = method.IsStatic ? null : arguments.Make(all[4], method.DeclaringType);
            values = method.GetParameters().Select((parameter, i) =>
                words[i] == "default:" ? parameter.DefaultValue : arguments.Make(words[i], parameter.ParameterType)).ToArray();
        }

        public static int Run(string[] all)
        {
            try
            {
                new Caller(all).Answer(all[0]);
                return 0;
            }
            catch (CannotCall failure)
            {
                Console.Error.WriteLine("cannot call: " + failure.Message);
                return CannotCall.Status;
            }
        }

        /// <summary>A function among top-level statements is compiled under a name such as &lt;Main&gt;g__Solve|0_0.</summary>
        MethodInfo FindMethod(string scope, string name)
        {
            string owner = scope.Split('.').Last();
            MethodInfo best = Start.OwnMethods()
                .Where(each => scope == "-" ? each.IsStatic && each.Name.Contains("g__" + name + "|")
                                            : each.Name == name && each.DeclaringType.Name.Split('`')[0] == owner)
                .Where(each => each.GetParameters().Length == words.Length)
                .OrderByDescending(each => Arguments.Fit(each, words)).ThenBy(each => each.MetadataToken).FirstOrDefault();
            if (best == null)
                throw new CannotCall(scope == "-" ? name + " uses variables of the top-level statements"
                                                  : "there is no method " + name + " in " + owner);
            if (best.IsAbstract || best.DeclaringType.ContainsGenericParameters)
                throw new CannotCall("the judge cannot make a " + owner);
            Type item = words.Any(word => word.StartsWith("text:")) ? typeof(string) : typeof(int);
            try { return best.IsGenericMethod ? best.MakeGenericMethod(best.GetGenericArguments().Select(each => item).ToArray()) : best; }
            catch (ArgumentException) { throw new CannotCall("the judge cannot choose the types of " + name); }
        }

        object Call()
        {
            return Start.Await(method.Invoke(receiver, values));
        }

        void Answer(string place)
        {
            switch (place)
            {
                case "printed": student.Heard = output; Results.Exhaust(Call()); break;
                case "returned": Results.Print(output, Returned()); break;
                case "value": Results.PrintValue(output, Call()); break;
                case "kept": Results.Print(output, Kept()); break;
                case "stacks": Pegs.Watch(arguments.Pegs, output, () => Results.Exhaust(Call())); break;
                default: throw new CannotCall("the answer cannot be " + place);
            }
        }

        IEnumerable<object> Returned()
        {
            object moves = Results.MovesIn(Call());
            return moves != null ? new[] { moves } : values.Where((value, i) => words[i] == "list:");
        }

        /// <summary>The one field that was empty and has grown, unless the method was to return its moves.</summary>
        IEnumerable<object> Kept()
        {
            var empty = method.DeclaringType.GetFields(Start.Declared)
                .Where(field => (field.IsStatic || receiver != null) && Results.Length(field.GetValue(receiver)) <= 0).ToList();
            object result = Call();
            var grown = empty.Select(field => field.GetValue(receiver)).Where(value => Results.Length(value) > 0).ToList();
            return grown.Count == 1 && (result == null || result.GetType().IsPrimitive) ? grown : new List<object>();
        }
    }
}
