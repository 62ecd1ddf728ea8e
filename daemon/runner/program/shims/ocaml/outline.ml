(* Lists the functions of a file as Universal Ctags would. The types are on standard input, as
   `ocamlc -i` prints them. Lines, and the names of parameters, come from the text. *)

let sprintf = Printf.sprintf
let path = Sys.argv.(1)

let read_all channel =
  let text = Buffer.create 4096 in
  (try while true do Buffer.add_channel text channel 4096 done with End_of_file -> ());
  Buffer.contents text

let matches pattern text = Str.string_match (Str.regexp pattern) text 0
let split pattern text = List.map String.trim (Str.split (Str.regexp pattern) text)
let remove pattern text = Str.global_replace (Str.regexp pattern) "" text

(* Cuts at each mark that no brackets enclose. *)
let split_outside mark text =
  let depth = ref 0 in
  let hide c =
    if String.contains ")]}" c then decr depth;
    let hidden = if !depth > 0 then '_' else c in
    if String.contains "([{" c then incr depth;
    hidden
  in
  let outer = String.map hide text in
  let rec from start =
    let part stop = String.trim (String.sub text start (stop - start)) in
    match Str.search_forward (Str.regexp_string mark) outer start with
    | stop -> part stop :: from (stop + String.length mark)
    | exception Not_found -> [ part (String.length text) ]
  in
  List.filter (( <> ) "") (from 0)

let inside text = String.trim (String.sub text 1 (String.length text - 2))

(* The types. *)

let declarations =
  String.split_on_char '\n' (Str.global_replace (Str.regexp "\n +") " " (read_all stdin))

let declared mark =
  List.filter_map
    (fun text ->
      if matches ("[a-z]+ \\([^ ]+\\) " ^ mark ^ " \\(.*\\)") text then
        Some (Str.matched_group 1 text, Str.matched_group 2 text)
      else None)
    declarations

let types = declared "="
let is_enum meaning = matches "[A-Z][^ ]*\\( | [A-Z][^ ]*\\)+$" meaning
let is_alias meaning = not (matches "[A-Z{]" meaning)
let numbered prefix parts = List.mapi (fun i _ -> sprintf "%s%d" prefix i) parts

(* The code that turns a result of this type into a Hanoi_call.value. *)
let rec reader depth kind =
  let read = reader (depth + 1) in
  let record pattern parts =
    let field name part = sprintf "%s %s" (read part) name in
    sprintf "(fun %s -> Hanoi_call.Record [%s])" pattern
      (String.concat "; " (List.map2 field (numbered "f" parts) parts))
  in
  let tuple parts = sprintf "(%s)" (String.concat ", " (numbered "f" parts)) in
  match (split_outside "*" kind, List.rev (split_outside " " kind)) with
  | _ when depth > 8 || List.length (split_outside "|" kind) > 1 && not (is_enum kind) ->
      "Hanoi_call.unreadable"
  | _ when is_enum kind ->
      let names = List.map (sprintf "%S") (split "|" kind) in
      sprintf "(Hanoi_call.constant [%s])" (String.concat "; " names)
  | _ when matches "\\([A-Z][^ ]*\\) of \\(.*\\)" kind ->
      let constructor = Str.matched_group 1 kind and fields = Str.matched_group 2 kind in
      let parts = split_outside "*" fields in
      record (sprintf "(%s %s)" constructor (tuple parts)) parts
  | (_ :: _ :: _ as parts), _ -> record (tuple parts) parts
  | _, (("list" | "array" | "option") as outer) :: inner ->
      sprintf "(Hanoi_call.%s %s)" outer (read (String.concat " " (List.rev inner)))
  | _, [ ("unit" | "int" | "char" | "string" | "float") ] -> "Hanoi_call." ^ kind
  | _, [ _ ] when kind.[0] = '\'' -> "Hanoi_call.string"
  | _, [ _ ] when kind.[0] = '(' -> read (inside kind)
  | _, [ _ ] when kind.[0] = '{' ->
      let fields = List.map (split_outside ":") (split_outside ";" (inside kind)) in
      let bind field name = sprintf "%s = %s" (remove "^mutable " (List.hd field)) name in
      record
        (sprintf "{%s}" (String.concat "; " (List.map2 bind fields (numbered "f" fields))))
        (List.map (fun field -> List.nth field 1) fields)
  | _ -> Option.fold ~none:"Hanoi_call.unreadable" ~some:read (List.assoc_opt kind types)

(* The caller passes one argument after another, and this puts them into their tuples. *)
let callee name parameters result =
  let names = List.mapi (fun i parts -> numbered (sprintf "p%d_" i) parts) parameters in
  sprintf "(fun %s -> let result = %s %s in fun () -> %s result)"
    (String.concat " " (List.concat names))
    name
    (String.concat " " (List.map (fun each -> "(" ^ String.concat ", " each ^ ")") names))
    (reader 0 result)

(* The source. *)

let code =
  let text = read_all (open_in path) and depth = ref 0 in
  let has at pair = at >= 0 && at + 2 <= String.length text && String.sub text at 2 = pair in
  let hide at c =
    if has at "(*" then incr depth;
    let hidden = if !depth > 0 && c <> '\n' then ' ' else c in
    if has (at - 1) "*)" && !depth > 0 then decr depth;
    hidden
  in
  String.mapi hide text

let line_at offset = List.length (String.split_on_char '\n' (String.sub code 0 offset))

(* The first and last lines of the latest definition of that name, and its parameters' names. *)
let find_definition name =
  let heading = "\\b\\(let\\|rec\\|and\\)[ \n]+" ^ Str.quote name ^ "\\([ \n(][^=]*\\|\\)=" in
  let start = Str.search_backward (Str.regexp heading) code (String.length code) in
  let patterns = Str.matched_group 2 code and body = Str.match_end () in
  let stop =
    try Str.search_forward (Str.regexp ";;\\|\n\\(let\\|and\\|type\\)\\b") code body
    with Not_found -> String.length code
  in
  let names pattern = split "," (remove "[()~]\\|:[^,]*" pattern) in
  let patterns = split_outside " " (String.concat " " (split "[\n\t]" patterns)) in
  (line_at start, line_at stop, List.map names patterns)

(* A file that does not compile has no types. Its functions are listed to show the error. *)
let guess_values () =
  let guess line =
    if matches "let +\\(rec +\\)?\\([a-z][^ (]*\\)\\([^=]*\\)=" line then
      let name = Str.matched_group 2 line and patterns = Str.matched_group 3 line in
      let types = List.map (fun _ -> "unknown -> ") (split "[ ,]+" (remove ":[^)]*" patterns)) in
      Some (name, String.concat "" types ^ "unknown")
    else None
  in
  List.filter_map guess (String.split_on_char '\n' code)

let values = match declared ":" with [] -> guess_values () | known -> known

(* Each use of a function becomes f(), since the judge knows a call by its brackets. *)
let respelt =
  let mark text =
    let word = Str.matched_string text in
    if List.mem_assoc word values then word ^ "()" else word
  in
  Str.global_substitute (Str.regexp "[A-Za-z0-9_']+") mark code

(* The tags. *)

let put fields =
  let escape text = sprintf "\\u%04x" (Char.code (Str.matched_string text).[0]) in
  let quote text = "\"" ^ Str.global_substitute (Str.regexp "[\000-\031\"\\]") escape text ^ "\"" in
  let field = function
    | key, `Text text -> sprintf "%S: %s" key (quote text)
    | key, `Number number -> sprintf "%S: %d" key number
  in
  Printf.printf "{%s}\n" (String.concat ", " (List.map field fields))

let put_type (name, meaning) =
  let put_constant each =
    put [ ("kind", `Text "enumerator"); ("name", `Text each); ("scope", `Text name) ]
  in
  if is_enum meaning then List.iter put_constant (split "|" meaning)
  else if is_alias meaning then
    put [ ("kind", `Text "type"); ("name", `Text name); ("typeref", `Text ("typename:" ^ meaning)) ]

let put_function (name, kind) =
  let line, last, names = find_definition name in
  let describe i j part =
    let name = try List.nth (List.nth names i) j with Failure _ -> "_" in
    if part = "unknown" then name
    else sprintf "%s : %s" name (if matches "'[^ ]*$" part then "string" else part)
  in
  match List.rev (List.filter (fun part -> part.[0] <> '?') (split_outside "->" kind)) with
  | result :: (_ :: _ as reversed) ->
      let parts_of parameter = split_outside "*" (remove "^[a-z_0-9]+:" parameter) in
      let parameters = List.rev_map parts_of reversed in
      let described = List.concat (List.mapi (fun i -> List.mapi (describe i)) parameters) in
      put
        [ ("kind", `Text "function"); ("name", `Text name); ("path", `Text path);
          ("line", `Number line); ("end", `Number last);
          ("signature", `Text ("(" ^ String.concat ", " described ^ ")"));
          ("callee", `Text (callee name parameters result)) ]
  | _ -> ()

let () =
  put [ ("path", `Text path); ("text", `Text respelt) ];
  List.iter put_type types;
  List.iter (fun value -> try put_function value with Not_found -> ()) values
