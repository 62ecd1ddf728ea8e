(* Makes a function's arguments and prints its answer. docs/recipes.md describes the words. *)

let refuse reason =
  prerr_endline ("\ncannot call: " ^ reason);
  exit 97

let place = Sys.argv.(1)
let output = Unix.dup Unix.stdout
let input = Unix.dup Unix.stdin

(* This runs before the student's top level, which is not heard, and reads 1 for every number. *)
let () =
  if not (List.mem place [ "printed"; "returned"; "value" ]) then
    refuse "an OCaml function must print or return its moves";
  Unix.dup2 (Unix.openfile "/dev/null" [ Unix.O_WRONLY ] 0) Unix.stdout;
  let reading, writing = Unix.pipe () in
  ignore (Unix.write_substring writing "1\n1\n1\n1\n" 0 8);
  Unix.close writing;
  Unix.dup2 reading Unix.stdin

(* Arguments. *)

let unknown _ = refuse "the function takes a value of a type that the judge cannot make"

let argument forms index =
  match String.split_on_char ':' Sys.argv.(6 + index) with
  | form :: rest when List.mem form forms -> String.concat ":" rest
  | _ -> unknown ()

let parsed parse text = match parse text with Some value -> value | None -> unknown ()
let make_string = argument [ "text"; "number" ]
let make_char index = (make_string index).[0]
let make_int index = parsed int_of_string_opt (argument [ "number" ] index)
let make_float index = float (make_int index)
let make_bool index = parsed bool_of_string_opt (argument [ "literal" ] index)
let make_list index = ignore (argument [ "list" ] index); []

(* Of the constructors that were passed as pegs. *)
let labels = ref []

let make_constant constants index =
  Scanf.sscanf (argument [ "tower" ] index) "%d:%_s@:%s@\n" @@ fun peg label ->
  labels := (peg, label) :: !labels;
  parsed (List.nth_opt constants) peg

(* The result. outline.ml puts these functions together to suit its type. *)

type value = Word of string | Text of string | Items of value list | Record of value list

let unit () = Record []
let int number = Word (string_of_int number)
let char letter = Word (String.make 1 letter)
let string text = Text text
let float real = Word (Printf.sprintf (if Float.is_integer real then "%.0f" else "%g") real)
let list item items = Items (List.rev (List.rev_map item items))
let array item items = list item (Array.to_list items)
let option item = function Some inner -> item inner | None -> Record []
let unreadable _ = refuse "the function returns a value of a type that the judge cannot read"

(* A constructor with no fields is held as its place in the type. *)
let constant names chosen =
  let index : int = Obj.magic chosen in
  Word (Option.value (List.assoc_opt index !labels) ~default:(List.nth names index))

let is_list = function Items _ -> true | _ -> false

(* On one line, such as (1, A, C) or [[2, 1], [], [3]]. *)
let rec write value =
  let join parts = String.concat ", " (List.map write parts) in
  match value with
  | Word text | Text text -> text
  | Items items -> "[" ^ join items ^ "]"
  | Record fields when List.for_all is_list fields -> "[" ^ join fields ^ "]"
  | Record fields -> "(" ^ join fields ^ ")"

(* The moves may stand beside their count. *)
let rec print_moves channel = function
  | Word _ -> ()
  | Text text -> Printf.fprintf channel "%s\n" text
  | Items items -> List.iter (fun item -> Printf.fprintf channel "%s\n" (write item)) items
  | Record fields -> List.iter (print_moves channel) fields

let rec words_of = function
  | Items items as board when List.exists is_list items -> [ write board ]
  | Items parts | Record parts -> List.concat (List.map words_of parts)
  | other -> [ write other ]

let finish call =
  Format.print_flush ();
  Unix.dup2 input Unix.stdin;
  if place = "printed" then Unix.dup2 output Unix.stdout;
  let start = pos_out stdout in
  let read_result = call () and channel = Unix.out_channel_of_descr output in
  Format.print_flush ();
  (* Silence is not the student's fault if the moves are in a result that cannot be read. *)
  if place = "printed" && pos_out stdout = start then ignore (read_result ());
  if place = "returned" then print_moves channel (read_result ());
  if place = "value" then
    match words_of (read_result ()) with
    | [] -> ()
    | words -> Printf.fprintf channel "%s\n" (String.concat " " words)
