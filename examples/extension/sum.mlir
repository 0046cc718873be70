// Adds up x * x + i for i = 0, 1, 2, 3. Neither %square nor %cell needs to be in the loop.
func.func @sum(%x: index) -> index {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %sum = toy.repeat %i below %four iter_args(%acc = %zero) -> (index) {
    %square = arith.muli %x, %x : index
    %cell = memref.alloc() : memref<index>
    memref.store %i, %cell[] : memref<index>
    %stored = memref.load %cell[] : memref<index>
    memref.dealloc %cell : memref<index>
    %term = arith.addi %square, %stored : index
    %more = arith.addi %acc, %term : index
    toy.next %more : index
  }
  return %sum : index
}
