// Puts %x at each place of the original %t in turn, and sums the first element of each result.
func.func @probe(%t: tensor<8xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  %total = scf.for %i = %c0 to %c8 step %c1 iter_args(%sum = %zero) -> i32 {
    %changed = tensor.insert %x into %t[%i] : tensor<8xi32>
    %first = tensor.extract %changed[%c0] : tensor<8xi32>
    %next = arith.addi %sum, %first : i32
    scf.yield %next : i32
  }
  return %total : i32
}
