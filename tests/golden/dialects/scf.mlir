// ARGS: opt
func.func @loops(%n: index, %a: i32, %x: f32, %more: i1) {
  scf.for unsigned %i = %a to %a step %a : i32 {
    scf.yield
  } {my.note}
  %last = scf.for %i = %n to %n step %n iter_args(%carried = %x) -> f32 {
    scf.yield %carried : f32
  }
  %end = scf.while (%before = %a) : (i32) -> f32 {
    scf.condition(%more) {my.note} %x : f32
  } do {
  ^body(%after: f32):
    scf.yield %a : i32
  } attributes {my.note}
  %sum = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^combine(%left: f32, %right: f32):
      scf.reduce.return %left : f32
    }
  }
  return
}
func.func @branches(%n: index, %a: i32, %taken: i1) {
  scf.if %taken {
  } else {
    scf.yield {my.kept}
  }
  %picked = scf.index_switch %n -> i32
  case -4 {
    scf.yield %a : i32
  }
  default {
    %inner = scf.execute_region -> i32 no_inline {
      cf.br ^next
    ^next:
      scf.yield %a : i32
    }
    scf.yield %inner : i32
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @loops(%n: index, %a: i32, %x: f32, %more: i1) {
// STDOUT:     scf.for unsigned %i = %a to %a step %a  : i32 {
// STDOUT:     } {my.note}
// STDOUT:     %last = scf.for %i = %n to %n step %n iter_args(%carried = %x) -> (f32) {
// STDOUT:       scf.yield %carried : f32
// STDOUT:     }
// STDOUT:     %end = scf.while (%before = %a) : (i32) -> f32 {
// STDOUT:       scf.condition(%more) {my.note} %x : f32
// STDOUT:     } do {
// STDOUT:     ^body(%after: f32):
// STDOUT:       scf.yield %a : i32
// STDOUT:     } attributes {my.note}
// STDOUT:     %sum = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
// STDOUT:       scf.reduce(%x : f32) {
// STDOUT:       ^combine(%left: f32, %right: f32):
// STDOUT:         scf.reduce.return %left : f32
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @branches(%n: index, %a: i32, %taken: i1) {
// STDOUT:     scf.if %taken {
// STDOUT:     } else {
// STDOUT:       scf.yield {my.kept}
// STDOUT:     }
// STDOUT:     %picked = scf.index_switch %n -> i32 
// STDOUT:     case -4 {
// STDOUT:       scf.yield %a : i32
// STDOUT:     }
// STDOUT:     default {
// STDOUT:       %inner = scf.execute_region -> i32 no_inline {
// STDOUT:         cf.br ^next
// STDOUT:       ^next:  // pred: ^bb0
// STDOUT:         scf.yield %a : i32
// STDOUT:       }
// STDOUT:       scf.yield %inner : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
