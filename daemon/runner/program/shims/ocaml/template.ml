
# 1 "hanoi-caller.ml"
;;
let () = Hanoi_call.finish @@ fun () ->
  {callee}
    ({argument} {index})
