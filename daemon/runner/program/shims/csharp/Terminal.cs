namespace HanoiAids
{
    using System;

    /// <summary>Stands in for the parts of Console that need a terminal, and for pauses.</summary>
    static class Terminal
    {
        const int PollsUntilKey = 1 << 20;

        public static int WindowWidth = 120, WindowHeight = 30, WindowLeft, WindowTop;
        public static int BufferWidth = 120, BufferHeight = 9001;
        public static int LargestWindowWidth = 240, LargestWindowHeight = 63;
        public static int CursorLeft, CursorSize = 25;
        public static bool CursorVisible = true, TreatControlCAsInput;
        public static string Title = "";
        public static ConsoleColor ForegroundColor = ConsoleColor.Gray, BackgroundColor;
        public static System.Text.Encoding OutputEncoding = System.Text.Encoding.UTF8, InputEncoding = OutputEncoding;

        public static bool InputEnded;
        static int polls, row;

        public static int CursorTop
        {
            get { return row; }
            set { SetCursorPosition(0, value); }
        }

        /// <summary>No key interrupts an animation, but a loop that only waits for one does end.</summary>
        public static bool KeyAvailable
        {
            get { return ++polls >= PollsUntilKey; }
        }

        public static ConsoleKeyInfo ReadKey(bool intercept = false)
        {
            polls = 0;
            return new ConsoleKeyInfo('\r', ConsoleKey.Enter, false, false, false);
        }

        public static string ReadLine()
        {
            string line = Console.ReadLine();
            InputEnded |= line == null;
            return line;
        }

        public static void SetCursorPosition(int left, int top)
        {
            CursorLeft = left;
            row = top;
            Console.WriteLine();
        }

        public static (int Left, int Top) GetCursorPosition() { return (CursorLeft, row); }
        public static void Clear() { SetCursorPosition(0, 0); }
        public static void ResetColor() {}
        public static void Beep(int frequency = 0, int duration = 0) {}
        public static void SetWindowSize(int width, int height) {}
        public static void SetWindowPosition(int left, int top) {}
        public static void SetBufferSize(int width, int height) {}
        public static void Sleep(object millisecondsTimeout) {}

        public static System.Threading.Tasks.Task Delay(object millisecondsDelay, object cancellationToken = null)
        {
            return System.Threading.Tasks.Task.CompletedTask;
        }
    }
}
