// Calls a Rust function, making each argument by its type. docs/recipes.md describes the words.
#[allow(unused_imports)]
use hanoi_call::usual::*;

fn main() {
    use hanoi_call::{Debugs, Displays, Nothing, Text, Unreadable};
    use hanoi_call::{DebugValue, DisplayValue, NoValue, RealValue, UnreadableValue};
    hanoi_call::begin();
    let hanoi_call_result = {callee}(
        {argument},
    );
    let hanoi_call_result = hanoi_call::Returned(std::cell::Cell::new(Some(hanoi_call_result)));
    hanoi_call::end(if hanoi_call::wants("value") {
        (&&&&&hanoi_call_result).hanoi_call_value()
    } else {
        (&&&&&hanoi_call_result).hanoi_call_lines()
    });
}

mod hanoi_call {
    use std::cell::{Cell, RefCell};
    use std::fmt::{Debug, Display};
    use std::io::Write;
    use std::os::unix::io::{AsRawFd, FromRawFd};

    /// What exercise sites supply. The student's own names hide these.
    pub mod usual {
        pub use std::collections::*;
        pub struct Solution;
    }

    extern "C" {
        fn dup(old: i32) -> i32;
        fn dup2(old: i32, new: i32) -> i32;
    }

    thread_local! {
        static ANSWER: i32 = unsafe { dup(1) };
        static LISTS: RefCell<Vec<Box<dyn Fn() -> Vec<String>>>> = RefCell::new(Vec::new());
    }

    fn refuse(reason: &str) -> ! {
        eprintln!("\ncannot call: {}", reason);
        std::process::exit(97)
    }

    pub fn wants(answer: &str) -> bool {
        std::env::args().nth(1).unwrap() == answer
    }

    pub fn begin() {
        if wants("stacks") {
            refuse("the judge cannot watch stacks in Rust");
        } else if !wants("printed") {
            let nowhere = std::fs::File::create("/dev/null").unwrap();
            ANSWER.with(|_| unsafe { dup2(nowhere.as_raw_fd(), 1) });
        }
    }

    pub fn end(returned: Option<Vec<String>>) {
        if wants("printed") {
            return;
        }
        let collected = || LISTS.with(|lists| lists.borrow().iter().flat_map(|get| get()).collect());
        let file = unsafe { std::fs::File::from_raw_fd(ANSWER.with(|answer| *answer)) };
        let mut out = std::io::BufWriter::new(file);
        for line in returned.unwrap_or_else(collected) {
            let _ = writeln!(out, "{}", line);
        }
    }

    fn line_of<T: Debug>(item: T) -> String {
        let text = format!("{:?}", item);
        if text.starts_with('"') { text.trim_matches('"').replace("\\n", "\n") } else { text }
    }

    // Arguments.

    pub trait Argument {
        fn make(form: &str, text: &str) -> Self;
        fn lines(&self) -> Vec<String> {
            Vec::new()
        }
    }

    fn word(index: usize) -> (String, String) {
        let word = std::env::args().nth(6 + index).unwrap();
        let (form, text) = word.split_at(word.find(':').unwrap());
        (form.to_string(), text[1..].to_string())
    }

    pub fn make<T: Argument>(index: usize) -> T {
        let (form, text) = word(index);
        T::make(&form, &text)
    }

    pub fn constant<T>(index: usize, mut constants: Vec<T>) -> T {
        match word(index) {
            (form, text) if form == "tower" => {
                constants.remove(text.split(':').next().unwrap().parse().unwrap())
            }
            _ => cannot_make(),
        }
    }

    fn cannot_make() -> ! {
        refuse("the function takes a value of a type that the judge cannot make")
    }

    macro_rules! parsed {
        ($($name:ty)*) => {$(
            impl Argument for $name {
                fn make(_: &str, text: &str) -> Self {
                    text.parse().unwrap_or_else(|_| cannot_make())
                }
            }
        )*};
    }
    parsed!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f64 bool);

    impl Argument for String {
        fn make(form: &str, text: &str) -> Self {
            if form == "stack" || form == "tower" { cannot_make() } else { text.to_string() }
        }
        fn lines(&self) -> Vec<String> {
            vec![self.clone()]
        }
    }

    impl Argument for char {
        fn make(form: &str, text: &str) -> Self {
            String::make(form, text).chars().next().unwrap_or_else(|| cannot_make())
        }
    }

    impl Argument for &'static str {
        fn make(form: &str, text: &str) -> Self {
            Box::leak(String::make(form, text).into_boxed_str())
        }
    }

    impl<T: Debug> Argument for Vec<T> {
        fn make(form: &str, _: &str) -> Self {
            if form == "list" { Vec::new() } else { cannot_make() }
        }
        fn lines(&self) -> Vec<String> {
            self.iter().map(line_of).collect()
        }
    }

    impl<T: Argument> Argument for &'static T {
        fn make(form: &str, text: &str) -> Self {
            Box::leak(Box::new(T::make(form, text)))
        }
    }

    impl<T: Argument> Argument for &'static mut T {
        fn make(form: &str, text: &str) -> Self {
            let value = Box::into_raw(Box::new(T::make(form, text)));
            if form == "list" {
                // It is read only after the function has returned.
                let get = Box::new(move || unsafe { (*value).lines() });
                LISTS.with(|lists| lists.borrow_mut().push(get));
            }
            unsafe { &mut *value }
        }
    }

    // The result. Of the traits that fit its type, the one behind most references is taken.

    pub struct Returned<T>(pub Cell<Option<T>>);

    macro_rules! lines {
        ($method:ident, $name:ident, $on:ty, [$($bounds:tt)*], $lines:expr) => {
            pub trait $name {
                fn $method(&self) -> Option<Vec<String>>;
            }
            impl<T> $name for $on where $($bounds)* {
                fn $method(&self) -> Option<Vec<String>> {
                    let lines: fn(T) -> Option<Vec<String>> = $lines;
                    lines(self.0.take().unwrap())
                }
            }
        };
    }
    lines!(hanoi_call_lines, Text, &&&&Returned<T>, [T: AsRef<str>],
           |text| Some(vec![text.as_ref().to_string()]));
    lines!(hanoi_call_lines, Debugs, &&&Returned<T>, [T: IntoIterator, T::Item: Debug],
           |items| Some(items.into_iter().map(line_of).collect()));
    lines!(hanoi_call_lines, Displays, &&Returned<T>, [T: IntoIterator, T::Item: Display],
           |items| Some(items.into_iter().map(|item| item.to_string()).collect()));
    lines!(hanoi_call_lines, Unreadable, &Returned<T>, [T: IntoIterator],
           |_| refuse("the type of the moves needs #[derive(Debug)]"));
    lines!(hanoi_call_lines, Nothing, Returned<T>, [], |_| None);

    /// The parts of `Some((2, 'B', 'A'))` or of `Move { disk: 2, from: 'B' }`, without their names.
    fn parts_of(debug: &str) -> String {
        let inner = debug.trim_start_matches("Some(").trim_start_matches("Ok(");
        let inner = inner.split_once(" { ").map_or(inner, |(_, fields)| fields);
        let is_nested = inner.starts_with("[[");
        let parts = inner.split(", ").map(|part| part.rsplit(": ").next().unwrap());
        let bare = parts.map(|part| part.trim_matches(|mark| "()[]} '\"".contains(mark)));
        if is_nested { inner.to_string() } else { bare.collect::<Vec<_>>().join(" ") }
    }

    /// Every digit of a large number, where Display would round it.
    fn digits_of(number: f64) -> String {
        if number.fract() == 0.0 { format!("{:.0}", number) } else { number.to_string() }
    }

    pub trait Unit {}
    impl Unit for () {}
    pub trait Real: Into<f64> {}
    impl Real for f32 {}
    impl Real for f64 {}

    lines!(hanoi_call_value, NoValue, &&&&Returned<T>, [T: Unit], |_| Some(vec![]));
    lines!(hanoi_call_value, RealValue, &&&Returned<T>, [T: Real],
           |number| Some(vec![digits_of(number.into())]));
    lines!(hanoi_call_value, DisplayValue, &&Returned<T>, [T: Display],
           |value| Some(vec![value.to_string()]));
    lines!(hanoi_call_value, DebugValue, &Returned<T>, [T: Debug],
           |value| Some(vec![parts_of(&format!("{:?}", value))]));
    lines!(hanoi_call_value, UnreadableValue, Returned<T>, [],
           |_| refuse("the type of the value needs #[derive(Debug)]"));
}
