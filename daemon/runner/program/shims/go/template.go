// Calls a Go function, making each argument by its type. docs/recipes.md describes the words.
// The imports have names of our own, since the student's package may use theirs.
package main

import (
	hanoiBufio "bufio"
	hanoiFmt "fmt"
	hanoiIo "io"
	hanoiOs "os"
	hanoiReflect "reflect"
	hanoiStrconv "strconv"
	hanoiStrings "strings"
	hanoiSyscall "syscall"
	hanoiUnsafe "unsafe"
)

// A variable is set before any init() runs, so those are not heard.
var hanoiCallAnswer = hanoiCallSilence()

func hanoiCallSilence() *hanoiOs.File {
	answer, _ := hanoiSyscall.Dup(1)
	nowhere, _ := hanoiSyscall.Open("/dev/null", hanoiSyscall.O_WRONLY, 0)
	hanoiSyscall.Dup3(nowhere, 1, 0)
	return hanoiOs.NewFile(uintptr(answer), "answer")
}

func hanoiCallRefuse(reason ...interface{}) {
	hanoiFmt.Fprintln(hanoiOs.Stderr, "\ncannot call:", hanoiFmt.Sprint(reason...))
	hanoiOs.Exit(97)
}

func hanoiCallIsInteger(kind hanoiReflect.Kind) bool {
	return kind >= hanoiReflect.Int && kind <= hanoiReflect.Uint64
}

func hanoiCallMake(wanted hanoiReflect.Type, word string) hanoiReflect.Value {
	value, kind := hanoiReflect.New(wanted).Elem(), wanted.Kind()
	parts := hanoiStrings.SplitN(word, ":", 2)
	form, text := parts[0], parts[1]
	number, notNumber := hanoiStrconv.Atoi(text)
	if large, err := hanoiStrconv.ParseUint(text, 10, 64); err == nil { // a step may fill 64 bits
		number, notNumber = int(large), nil
	}
	switch {
	case kind == hanoiReflect.Ptr:
		return hanoiCallMake(wanted.Elem(), word).Addr()
	case wanted.String() == "io.Writer":
		value.Set(hanoiReflect.ValueOf(hanoiOs.Stdout))
	case (form == "stack" || form == "tower") && hanoiCallFill(value, text):
	case form == "list" && (kind == hanoiReflect.Slice || kind == hanoiReflect.String):
	case form == "list" && (wanted.String() == "strings.Builder" || wanted.String() == "bytes.Buffer"):
	case form == "new" && hanoiCallIsStateless(wanted):
	case form == "literal" && kind == hanoiReflect.Bool:
		value.SetBool(hanoiStrings.EqualFold(text, "true"))
	case form == "text" && text != "" && (kind == hanoiReflect.Int32 || kind == hanoiReflect.Uint8):
		value.Set(hanoiReflect.ValueOf([]rune(text)[0]).Convert(wanted))
	case (form == "text" || form == "number") && kind == hanoiReflect.String:
		value.SetString(text)
	case form != "new" && notNumber == nil && (hanoiCallIsInteger(kind) || kind == hanoiReflect.Float64):
		value.Set(hanoiReflect.ValueOf(number).Convert(wanted))
	default:
		hanoiCallRefuse("the judge cannot make a value of the type ", wanted)
	}
	return value
}

// Go has no constructors to find, so a method's object must work as it is, with nothing but counters.
func hanoiCallIsStateless(object hanoiReflect.Type) bool {
	for i := 0; object.Kind() == hanoiReflect.Struct && i < object.NumField(); i++ {
		if !hanoiCallIsInteger(object.Field(i).Type.Kind()) {
			return false
		}
	}
	return true
}

// The pegs' slices by index, and the last board that was printed.
var hanoiCallPegs = map[int]hanoiReflect.Value{}
var hanoiCallBoard string
var hanoiCallDisks int

// A peg is a slice of integers, or a struct with one and perhaps a name. False for any other.
func hanoiCallFill(peg hanoiReflect.Value, text string) bool {
	parts, list := hanoiStrings.SplitN(text, ":", 3), peg
	for i := 0; peg.Kind() == hanoiReflect.Struct && i < peg.NumField(); i++ {
		// This makes a private field writable.
		field := hanoiReflect.NewAt(peg.Field(i).Type(), hanoiUnsafe.Pointer(peg.Field(i).UnsafeAddr())).Elem()
		if field.Kind() == hanoiReflect.String {
			field.SetString(parts[2])
		} else if field.Kind() == hanoiReflect.Slice && list.Kind() == hanoiReflect.Struct {
			list = field
		} else {
			return false
		}
	}
	if list.Kind() != hanoiReflect.Slice || !hanoiCallIsInteger(list.Type().Elem().Kind()) {
		return false
	}
	for _, word := range hanoiStrings.Split(parts[1], ",") {
		if disk, err := hanoiStrconv.Atoi(word); err == nil {
			list.Set(hanoiReflect.Append(list, hanoiReflect.ValueOf(disk).Convert(list.Type().Elem())))
			hanoiCallDisks++
		}
	}
	index, _ := hanoiStrconv.Atoi(parts[0])
	hanoiCallPegs[index] = list
	return true
}

// The recipe puts a call before each statement that may change a slice. Until the last, a board
// with a disk in the air is not one.
func hanoiCallWatch(isLast bool) {
	if hanoiOs.Args[1] != "stacks" || len(hanoiCallPegs) < 3 {
		return
	}
	board, seen, count := make([][]int, len(hanoiCallPegs)), map[int]bool{}, 0
	for index, list := range hanoiCallPegs {
		for i := 0; i < list.Len(); i, count = i+1, count+1 {
			disk := int(list.Index(i).Convert(hanoiReflect.TypeOf(0)).Int())
			board[index], seen[disk] = append(board[index], disk), true
		}
	}
	text := hanoiCallSpell(hanoiReflect.ValueOf(board))
	if text != hanoiCallBoard && (isLast || count == hanoiCallDisks && len(seen) == count) {
		hanoiCallBoard = text
		hanoiFmt.Fprintln(hanoiCallAnswer, text)
	}
}

func hanoiCallSpell(value hanoiReflect.Value) string {
	var parts []string
	switch value.Kind() {
	case hanoiReflect.Ptr, hanoiReflect.Interface:
		return hanoiCallSpell(value.Elem())
	case hanoiReflect.String:
		return hanoiStrconv.Quote(value.String())
	case hanoiReflect.Int32, hanoiReflect.Uint8:
		if code, _ := hanoiStrconv.Atoi(hanoiFmt.Sprintf("%d", value)); code >= '0' {
			return hanoiStrconv.Quote(string(rune(code)))
		}
	case hanoiReflect.Slice, hanoiReflect.Array:
		for i := 0; i < value.Len(); i++ {
			parts = append(parts, hanoiCallSpell(value.Index(i)))
		}
		return "[" + hanoiStrings.Join(parts, ", ") + "]"
	case hanoiReflect.Struct:
		for i := 0; i < value.NumField(); i++ {
			name := hanoiStrconv.Quote(value.Type().Field(i).Name)
			parts = append(parts, name+": "+hanoiCallSpell(value.Field(i)))
		}
		return "{" + hanoiStrings.Join(parts, ", ") + "}"
	}
	return hanoiFmt.Sprint(value)
}

func hanoiCallPrintLine(out hanoiIo.Writer, item hanoiReflect.Value) {
	if item.Kind() == hanoiReflect.String {
		hanoiFmt.Fprintln(out, item.String())
	} else {
		hanoiFmt.Fprintln(out, hanoiCallSpell(item))
	}
}

// False if the value holds no moves, as a count does not.
func hanoiCallPrintMoves(out hanoiIo.Writer, value hanoiReflect.Value) bool {
	switch value.Kind() {
	case hanoiReflect.Ptr:
		if text, ok := value.Interface().(hanoiFmt.Stringer); ok && !value.IsNil() {
			return hanoiCallPrintMoves(out, hanoiReflect.ValueOf(text.String()))
		}
		return hanoiCallPrintMoves(out, value.Elem())
	case hanoiReflect.String:
		if value.Len() == 0 {
			return false
		}
		hanoiCallPrintLine(out, value)
	case hanoiReflect.Slice:
		for i := 0; i < value.Len(); i++ {
			hanoiCallPrintLine(out, value.Index(i))
		}
	case hanoiReflect.Chan:
		for item, ok := value.Recv(); ok; item, ok = value.Recv() {
			hanoiCallPrintLine(out, item)
		}
	default:
		return false
	}
	return true
}

func hanoiCallPrintAll(values []hanoiReflect.Value) bool {
	out, found := hanoiBufio.NewWriter(hanoiCallAnswer), false
	defer out.Flush()
	for _, value := range values {
		found = hanoiCallPrintMoves(out, value) || found
	}
	return found
}

func hanoiCallIsError(value hanoiReflect.Value) bool {
	return value.Type().String() == "error"
}

// The words of a value: itself, or the items of a slice, or the fields of a struct.
func hanoiCallWords(value hanoiReflect.Value) (words []string) {
	if !value.IsValid() || hanoiCallIsError(value) {
		return nil
	}
	if value.CanInterface() {
		if text, ok := value.Interface().(hanoiFmt.Stringer); ok {
			return []string{hanoiFmt.Sprint(text)}
		}
	}
	switch value.Kind() {
	case hanoiReflect.Ptr, hanoiReflect.Interface:
		return hanoiCallWords(value.Elem())
	case hanoiReflect.Float32, hanoiReflect.Float64:
		if digits := hanoiStrconv.FormatFloat(value.Float(), 'f', -1, 64); hanoiStrings.Contains(digits, ".") {
			return []string{digits}
		}
		return []string{hanoiFmt.Sprintf("%.0f", value.Float())}
	case hanoiReflect.Slice, hanoiReflect.Array:
		for i := 0; i < value.Len(); i++ {
			words = append(words, hanoiCallWord(value.Index(i)))
		}
	case hanoiReflect.Struct:
		for i := 0; i < value.NumField(); i++ {
			words = append(words, hanoiCallWord(value.Field(i)))
		}
	default:
		return []string{hanoiFmt.Sprint(value)}
	}
	return words
}

// A rune is an int32, so only one of several parts is taken for a letter.
func hanoiCallWord(part hanoiReflect.Value) string {
	return hanoiStrings.Trim(hanoiCallSpell(part), `"`)
}

func hanoiCallPrintValue(results []hanoiReflect.Value) {
	var words []string
	for _, result := range results {
		if kind := result.Kind(); len(results) > 1 && !hanoiCallIsError(results[1]) && (kind == hanoiReflect.Int32 || kind == hanoiReflect.Uint8) {
			words = append(words, hanoiCallWord(result))
		} else {
			words = append(words, hanoiCallWords(result)...)
		}
	}
	if len(words) > 0 {
		hanoiFmt.Fprintln(hanoiCallAnswer, hanoiStrings.Join(words, " "))
	}
}

func main() {
	function := hanoiReflect.ValueOf({callee})
	answer, words := hanoiOs.Args[1], hanoiOs.Args[5:]
	// Only a method has a parameter for the first word.
	words = words[len(words)-function.Type().NumIn():]
	var arguments, lists []hanoiReflect.Value
	for i, word := range words {
		if hanoiStrings.HasPrefix(word, "stack:") && function.Type().In(i).Kind() == hanoiReflect.Slice {
			hanoiCallRefuse("the judge can watch a slice only through a pointer")
		}
		arguments = append(arguments, hanoiCallMake(function.Type().In(i), word))
		if word == "list:" {
			lists = append(lists, arguments[i])
		}
	}
	if answer == "stacks" && len(hanoiCallPegs) < 3 {
		hanoiCallRefuse("the function's pegs are not slices that the judge can watch")
	} else if answer == "printed" {
		hanoiSyscall.Dup3(int(hanoiCallAnswer.Fd()), 1, 0)
	}
	hanoiCallWatch(false)
	results := function.Call(arguments)
	hanoiCallWatch(true)
	if answer == "value" {
		hanoiCallPrintValue(results)
	} else if answer == "returned" && !hanoiCallPrintAll(results) {
		hanoiCallPrintAll(lists)
	}
}
