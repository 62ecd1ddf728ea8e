namespace HanoiAids
{
    using System;
    using System.Linq;
    using System.Reflection;

    /// <summary>Starts the program or the caller, and reports an uncaught exception briefly.</summary>
    static class Start
    {
        public const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic
            | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        const int ShownFrames = 6;

        public static bool IsOwn(Type type)
        {
            return type.Assembly == typeof(Start).Assembly && !type.IsArray && type.Namespace != "HanoiAids";
        }

        public static MethodInfo[] OwnMethods()
        {
            return typeof(Start).Assembly.GetTypes().Where(IsOwn).SelectMany(type => type.GetMethods(Declared)).ToArray();
        }

        /// <summary>The result of a task, once it has one; anything else as it is.</summary>
        public static object Await(object result)
        {
            var task = result as System.Threading.Tasks.Task;
            if (task == null) return result;
            task.GetAwaiter().GetResult();
            PropertyInfo value = task.GetType().GetProperty("Result");
            return value == null || value.PropertyType.Name == "VoidTaskResult" ? null : value.GetValue(task);
        }

        /// <summary>The judge keeps the end of stderr, where many frames leave no room for the cause.</summary>
        static void Report(Exception error)
        {
            while (error.InnerException != null && (error is TargetInvocationException
                    || error is TypeInitializationException || error is AggregateException))
                error = error.InnerException;
            Console.Out.Flush();
            Console.Error.WriteLine("Unhandled exception. " + error.GetType().Name + ": " + error.Message);
            var frames = new System.Diagnostics.StackTrace(error, true).GetFrames();
            foreach (var frame in frames.Where(each => each.GetFileLineNumber() > 0).Take(ShownFrames))
                Console.Error.WriteLine("   at " + frame.GetFileName() + ":" + frame.GetFileLineNumber());
            if (Terminal.InputEnded && (error is ArgumentNullException || error is NullReferenceException))
                Console.Error.WriteLine("The input had ended.");
            Environment.Exit(1);
        }

        /// <summary>Under a call, this does not return.</summary>
        public static void Begin()
        {
            AppDomain.CurrentDomain.UnhandledException += (sender, what) => Report((Exception)what.ExceptionObject);
#if HANOI_CALL
            try { Environment.Exit(Caller.Run(Environment.GetCommandLineArgs().Skip(1).ToArray())); }
            catch (Exception error) { Report(error); }
#endif
        }

#if HANOI_CALL || !HANOI_SDK
        /// <summary>Mono has no startup hook, and mcs allows no async Main.</summary>
        static int Main(string[] words)
        {
            Begin();
            MethodInfo main = OwnMethods().FirstOrDefault(each => each.IsStatic && each.Name == "Main");
            try
            {
                if (main == null) throw new MissingMethodException("the program has no static Main");
                return Await(main.Invoke(null, main.GetParameters().Length == 0 ? null : new object[] { words })) as int? ?? 0;
            }
            catch (Exception error)
            {
                Report(error);
                return 1;
            }
        }
#endif
    }
}

#if HANOI_SDK
/// <summary>.NET calls this before Main, and before top-level statements, which nothing else can precede.</summary>
static class StartupHook
{
    public static void Initialize() { HanoiAids.Start.Begin(); }
}
#endif
