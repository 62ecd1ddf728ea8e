(* Reports an uncaught exception with only its innermost places: a whole trace can be very long. *)

let print_place index slot =
  match Printexc.Slot.location slot with
  | Some { Printexc.filename; line_number; _ } when index < 10 ->
      Printf.eprintf "  at %s:%d\n" filename line_number
  | _ -> ()

let () =
  Printexc.record_backtrace true;
  Printexc.set_uncaught_exception_handler (fun error trace ->
      Printf.eprintf "\nFatal error: exception %s\n" (Printexc.to_string error);
      Option.iter (Array.iteri print_place) (Printexc.backtrace_slots trace);
      flush stderr)
