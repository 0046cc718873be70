// ARGS: opt --mlir-print-local-scope -e 'jam %i 2; parallelize %j'
func.func @f(%A: memref<8xf32>, %start: f32) -> (f32, f32) {
  %largest = affine.for %i = 0 to 8 iter_args(%a = %start) -> f32 {
    %x = affine.load %A[%i] : memref<8xf32>
    %b = arith.maxnumf %a, %x fastmath<fast> : f32
    affine.yield %b : f32
  }
  %least = affine.for %j = 0 to 4 iter_args(%a = %start) -> f32 {
    %inner = affine.for %k = 0 to 2 iter_args(%b = %a) -> f32 {
      %x = affine.load %A[%j * 2 + %k] : memref<8xf32>
      %c = arith.minimumf %b, %x fastmath<ninf> : f32
      affine.yield %c : f32
    }
    affine.yield %inner : f32
  }
  return %largest, %least : f32, f32
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<8xf32>, %start: f32) -> (f32, f32) {
// STDOUT:     %cst = arith.constant 3.40282347E+38 : f32
// STDOUT:     %largest:2 = affine.for %i = 0 to 8 step 2 iter_args(%a = %start, %a_1 = %start) -> (f32, f32) {
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       %x = affine.load %A[%i] : memref<8xf32>
// STDOUT:       %b = arith.maxnumf %a, %x fastmath<fast> : f32
// STDOUT:       %x_1 = affine.load %A[%i_1] : memref<8xf32>
// STDOUT:       %b_1 = arith.maxnumf %a_1, %x_1 fastmath<fast> : f32
// STDOUT:       affine.yield %b, %b_1 : f32, f32
// STDOUT:     }
// STDOUT:     %b = arith.maxnumf %largest#0, %largest#1 fastmath<reassoc> : f32
// STDOUT:     %0 = affine.parallel (%j) = (0) to (4) reduce ("minimumf") -> (f32) {
// STDOUT:       %inner = affine.for %k = 0 to 2 iter_args(%b_2 = %cst) -> (f32) {
// STDOUT:         %x = affine.load %A[%j * 2 + %k] : memref<8xf32>
// STDOUT:         %c = arith.minimumf %b_2, %x fastmath<ninf> : f32
// STDOUT:         affine.yield %c : f32
// STDOUT:       }
// STDOUT:       affine.yield %inner : f32
// STDOUT:     }
// STDOUT:     %least = arith.minimumf %start, %0 fastmath<reassoc> : f32
// STDOUT:     return %b, %least : f32, f32
// STDOUT:   }
// STDOUT: }
