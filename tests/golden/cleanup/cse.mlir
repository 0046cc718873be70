// ARGS: opt --cse
func.func @loads(%A: memref<4xi32>, %i: index, %c: i1) -> (i32, i32, i32) {
  %first = memref.load %A[%i] : memref<4xi32>
  %same = memref.load %A[%i] : memref<4xi32>
  scf.if %c {
    %sum = arith.addi %first, %same : i32
    memref.store %sum, %A[%i] : memref<4xi32>
  }
  %changed = memref.load %A[%i] : memref<4xi32>
  return %first, %same, %changed : i32, i32, i32
}

func.func @dominance(%x: i32, %y: i32, %c: i1) -> (i32, i32) {
  %product = arith.muli %x, %y : i32
  "user.maybe_isolated"() ({
    %sealed = arith.muli %x, %y : i32
    "user.keep"(%sealed) : (i32) -> ()
  }) : () -> ()
  cf.cond_br %c, ^left, ^join(%product : i32)
^left:
  %quotient = arith.divsi %x, %y : i32
  cf.br ^join(%quotient : i32)
^join(%z: i32):
  %swapped = arith.muli %y, %x : i32
  %again = arith.divsi %x, %y : i32
  return %swapped, %again : i32, i32
}

#each = affine_map<(i) -> (i)>
func.func @two_indices(%A: memref<4xindex>, %B: memref<4xindex>) {
  linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%A : memref<4xindex>) {
  ^bb0(%a: index):
    %outer = linalg.index 0 : index
    linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%B : memref<4xindex>) {
    ^bb0(%b: index):
      %inner = linalg.index 0 : index
      linalg.yield %inner : index
    }
    linalg.yield %outer : index
  }
  return
}
// STDOUT: #each = affine_map<(d0) -> (d0)>
// STDOUT: module {
// STDOUT:   func.func @loads(%A: memref<4xi32>, %i: index, %c: i1) -> (i32, i32, i32) {
// STDOUT:     %first = memref.load %A[%i] : memref<4xi32>
// STDOUT:     scf.if %c {
// STDOUT:       %sum = arith.addi %first, %first : i32
// STDOUT:       memref.store %sum, %A[%i] : memref<4xi32>
// STDOUT:     }
// STDOUT:     %changed = memref.load %A[%i] : memref<4xi32>
// STDOUT:     return %first, %first, %changed : i32, i32, i32
// STDOUT:   }
// STDOUT:   func.func @dominance(%x: i32, %y: i32, %c: i1) -> (i32, i32) {
// STDOUT:     %product = arith.muli %x, %y : i32
// STDOUT:     "user.maybe_isolated"() ({
// STDOUT:       %sealed = arith.muli %x, %y : i32
// STDOUT:       "user.keep"(%sealed) : (i32) -> ()
// STDOUT:     }) : () -> ()
// STDOUT:     cf.cond_br %c, ^left, ^join(%product : i32)
// STDOUT:   ^left:  // pred: ^bb0
// STDOUT:     %quotient = arith.divsi %x, %y : i32
// STDOUT:     cf.br ^join(%quotient : i32)
// STDOUT:   ^join(%z: i32):  // 2 preds: ^bb0, ^left
// STDOUT:     %again = arith.divsi %x, %y : i32
// STDOUT:     return %product, %again : i32, i32
// STDOUT:   }
// STDOUT:   func.func @two_indices(%A: memref<4xindex>, %B: memref<4xindex>) {
// STDOUT:     linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%A : memref<4xindex>) {
// STDOUT:     ^bb0(%a: index):
// STDOUT:       %outer = linalg.index 0 : index
// STDOUT:       linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%B : memref<4xindex>) {
// STDOUT:       ^bb0(%b: index):
// STDOUT:         %inner = linalg.index 0 : index
// STDOUT:         linalg.yield %inner : index
// STDOUT:       }
// STDOUT:       linalg.yield %outer : index
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
