// ARGS: opt --buffer-results-to-out-params --check
// A caller can see the strides of a result, and the rest of its buffer. Only @whole is converted.
func.func private @odd(%m: memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
  %a = bufferization.clone %m : memref<8xf32> to memref<8xf32>
  %v = memref.subview %a[1] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 1>>
  %c = memref.cast %v : memref<4xf32, strided<[2], offset: 1>> to memref<4xf32, strided<[?], offset: ?>>
  return %c : memref<4xf32, strided<[?], offset: ?>>
}
func.func private @passed_on(%m: memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
  %r = call @odd(%m) : (memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>>
  return %r : memref<4xf32, strided<[?], offset: ?>>
}
func.func private @half(%m: memref<8xf32>) -> memref<4xf32> {
  %a = bufferization.clone %m : memref<8xf32> to memref<8xf32>
  %v = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  return %v : memref<4xf32>
}
func.func private @whole(%m: memref<8xf32>) -> memref<2x4xf32> {
  %a = bufferization.clone %m : memref<8xf32> to memref<8xf32>
  %v = memref.expand_shape %a [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  return %v : memref<2x4xf32>
}
func.func @use(%m: memref<8xf32>) -> (memref<4xf32, strided<[2], offset: 1>>, memref<8xf32>, memref<2x4xf32>) {
  %odd = call @passed_on(%m) : (memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>>
  %known = memref.cast %odd : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[2], offset: 1>>
  %half = call @half(%m) : (memref<8xf32>) -> memref<4xf32>
  %all = memref.reinterpret_cast %half to offset: [0], sizes: [8], strides: [1] : memref<4xf32> to memref<8xf32>
  %rows = call @whole(%m) : (memref<8xf32>) -> memref<2x4xf32>
  return %known, %all, %rows : memref<4xf32, strided<[2], offset: 1>>, memref<8xf32>, memref<2x4xf32>
}
// STDOUT: module {
// STDOUT:   func.func private @odd(%m: memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
// STDOUT:     %a = bufferization.clone %m : memref<8xf32> to memref<8xf32>
// STDOUT:     %v = memref.subview %a[1] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 1>>
// STDOUT:     %c = memref.cast %v : memref<4xf32, strided<[2], offset: 1>> to memref<4xf32, strided<[?], offset: ?>>
// STDOUT:     return %c : memref<4xf32, strided<[?], offset: ?>>
// STDOUT:   }
// STDOUT:   func.func private @passed_on(%m: memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
// STDOUT:     %r = call @odd(%m) : (memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>>
// STDOUT:     return %r : memref<4xf32, strided<[?], offset: ?>>
// STDOUT:   }
// STDOUT:   func.func private @half(%m: memref<8xf32>) -> memref<4xf32> {
// STDOUT:     %a = bufferization.clone %m : memref<8xf32> to memref<8xf32>
// STDOUT:     %v = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
// STDOUT:     return %v : memref<4xf32>
// STDOUT:   }
// STDOUT:   func.func private @whole(%m: memref<8xf32>, %out: memref<2x4xf32>) {
// STDOUT:     %a = bufferization.clone %m : memref<8xf32> to memref<8xf32>
// STDOUT:     %v = memref.expand_shape %a [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
// STDOUT:     memref.copy %v, %out : memref<2x4xf32> to memref<2x4xf32>
// STDOUT:     memref.dealloc %v : memref<2x4xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @use(%m: memref<8xf32>) -> (memref<4xf32, strided<[2], offset: 1>>, memref<8xf32>, memref<2x4xf32>) {
// STDOUT:     %odd = call @passed_on(%m) : (memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>>
// STDOUT:     %known = memref.cast %odd : memref<4xf32, strided<[?], offset: ?>> to memref<4xf32, strided<[2], offset: 1>>
// STDOUT:     %half = call @half(%m) : (memref<8xf32>) -> memref<4xf32>
// STDOUT:     %all = memref.reinterpret_cast %half to offset: [0], sizes: [8], strides: [1] : memref<4xf32> to memref<8xf32>
// STDOUT:     %rows = memref.alloc() : memref<2x4xf32>
// STDOUT:     call @whole(%m, %rows) : (memref<8xf32>, memref<2x4xf32>) -> ()
// STDOUT:     return %known, %all, %rows : memref<4xf32, strided<[2], offset: 1>>, memref<8xf32>, memref<2x4xf32>
// STDOUT:   }
// STDOUT: }
// STDERR: out_params_of_views.mlir:3:1: remark: cannot make result 0 an argument (unknown): it may be a part of its buffer, or have strides that a copy would lose
// STDERR: func.func private @odd(%m: memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
// STDERR: ^
// STDERR: out_params_of_views.mlir:7:3: note: it is returned here
// STDERR:   return %c : memref<4xf32, strided<[?], offset: ?>>
// STDERR:   ^
// STDERR: out_params_of_views.mlir:9:1: remark: cannot make result 0 an argument (unknown): it may be a part of its buffer, or have strides that a copy would lose
// STDERR: func.func private @passed_on(%m: memref<8xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
// STDERR: ^
// STDERR: out_params_of_views.mlir:11:3: note: it is returned here
// STDERR:   return %r : memref<4xf32, strided<[?], offset: ?>>
// STDERR:   ^
// STDERR: out_params_of_views.mlir:13:1: remark: cannot make result 0 an argument (unknown): it may be a part of its buffer, or have strides that a copy would lose
// STDERR: func.func private @half(%m: memref<8xf32>) -> memref<4xf32> {
// STDERR: ^
// STDERR: out_params_of_views.mlir:16:3: note: it is returned here
// STDERR:   return %v : memref<4xf32>
// STDERR:   ^
// STDERR: out_params_of_views.mlir:23:1: remark: cannot make result 0 an argument (unsupported): the function is public
// STDERR: func.func @use(%m: memref<8xf32>) -> (memref<4xf32, strided<[2], offset: 1>>, memref<8xf32>, memref<2x4xf32>) {
// STDERR: ^
// STDERR: help: the option `modify-public-functions` changes such functions too
// STDERR: out_params_of_views.mlir:23:1: remark: cannot make result 1 an argument (unsupported): the function is public
// STDERR: func.func @use(%m: memref<8xf32>) -> (memref<4xf32, strided<[2], offset: 1>>, memref<8xf32>, memref<2x4xf32>) {
// STDERR: ^
// STDERR: help: the option `modify-public-functions` changes such functions too
// STDERR: out_params_of_views.mlir:23:1: remark: cannot make result 2 an argument (unsupported): the function is public
// STDERR: func.func @use(%m: memref<8xf32>) -> (memref<4xf32, strided<[2], offset: 1>>, memref<8xf32>, memref<2x4xf32>) {
// STDERR: ^
// STDERR: help: the option `modify-public-functions` changes such functions too
// STDERR: check `--buffer-results-to-out-params`: 4 of 4 functions the same, on 80 inputs (tested, not proved)
// STDERR: check: 4 functions checked, 0 unchecked
