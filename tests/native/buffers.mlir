// Each public function has to give the same under the interpreter and as C.
#tiled = affine_map<(i, j) -> (i floordiv 2, j floordiv 4, i mod 2, j mod 4)>
#moved = affine_map<(i, j)[offset, stride] -> (i * stride + j + offset)>

memref.global "private" constant @table : memref<2x3xi16> = dense<[[1, -2, 3], [4, 5, -32768]]>
memref.global "private" @halves : memref<40xf32> = dense<0.5> {alignment = 64}
memref.global @counter : memref<i64> = dense<7>
memref.global @elsewhere : memref<3xf64>

func.func @globals() -> (i16, f32, i64, f64) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = memref.get_global @table : memref<2x3xi16>
  %halves = memref.get_global @halves : memref<40xf32>
  %counter = memref.get_global @counter : memref<i64>
  %elsewhere = memref.get_global @elsewhere : memref<3xf64>
  %0 = memref.load %table[%c1, %c2] : memref<2x3xi16>
  %1 = memref.load %halves[%c2] : memref<40xf32>
  %2 = memref.load %counter[] : memref<i64>
  %3 = arith.muli %2, %2 : i64
  memref.store %3, %counter[] : memref<i64>
  %4 = memref.load %elsewhere[%c1] : memref<3xf64>
  return %0, %1, %2, %4 : i16, f32, i64, f64
}

// A store that changes nothing is a store all the same, and a buffer that is only read has none.
func.func @written(%A: memref<4xi1>, %B: memref<2xi13>, %C: memref<bf16>, %D: memref<2xvector<3xi1>>, %v: vector<3xi1>) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %old = memref.load %A[%c0] : memref<4xi1>
  %new = arith.xori %old, %true : i1
  memref.store %new, %A[%c0] : memref<4xi1>
  %same = memref.load %B[%c0] : memref<2xi13>
  func.call @store(%B, %same) : (memref<2xi13>, i13) -> ()
  memref.store %v, %D[%c0] : memref<2xvector<3xi1>>
  return
}
func.func private @store(%B: memref<2xi13>, %x: i13) {
  %c1 = arith.constant 1 : index
  memref.store %x, %B[%c1] : memref<2xi13>
  return
}

func.func @dynamic(%A: memref<?x?xf32, strided<[?, ?], offset: ?>> {llvm.noalias}, %B: memref<*xf32>) -> (memref<?x?xf32>, memref<*xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %A, %c0 : memref<?x?xf32, strided<[?, ?], offset: ?>>
  %columns = memref.dim %A, %c1 : memref<?x?xf32, strided<[?, ?], offset: ?>>
  %turned = memref.transpose %A (i, j) -> (j, i) : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %copy = memref.alloc(%columns, %rows) : memref<?x?xf32>
  %from = memref.cast %turned : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<*xf32>
  memref.copy %from, %copy : memref<*xf32> to memref<?x?xf32>
  %rank = memref.rank %B : memref<*xf32>
  return %copy, %from, %rank : memref<?x?xf32>, memref<*xf32>, index
}

func.func @layouts(%A: memref<4x8xi32, #tiled>) -> memref<4x8xi32> {
  %c3 = arith.constant 3 : index
  %c11 = arith.constant 11 : index
  %moved = memref.alloca()[%c3, %c11] : memref<4x8xi32, #moved>
  %backward = memref.alloc() : memref<4x8xi32, strided<[-8, 1], offset: 24>>
  memref.copy %A, %moved : memref<4x8xi32, #tiled> to memref<4x8xi32, #moved>
  memref.copy %moved, %backward : memref<4x8xi32, #moved> to memref<4x8xi32, strided<[-8, 1], offset: 24>>
  %plain = memref.reinterpret_cast %backward to offset: [0], sizes: [4, 8], strides: [8, 1] : memref<4x8xi32, strided<[-8, 1], offset: 24>> to memref<4x8xi32>
  %clone = bufferization.clone %plain : memref<4x8xi32> to memref<4x8xi32>
  memref.copy %clone, %A : memref<4x8xi32> to memref<4x8xi32, #tiled>
  memref.dealloc %backward : memref<4x8xi32, strided<[-8, 1], offset: 24>>
  return %clone : memref<4x8xi32>
}

// The alloca of one iteration is still there in the next, and in a buffer of buffers.
func.func @allocas(%x: i32) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c256 = arith.constant 256 : index
  %kept = memref.alloca() : memref<memref<2x2xi32>>
  %first = memref.alloca() : memref<2x2xi32>
  memref.store %x, %first[%c1, %c1] : memref<2x2xi32>
  %last = scf.for %i = %c0 to %c4 step %c1 iter_args(%old = %first) -> (memref<2x2xi32>) {
    %new = memref.alloca() {alignment = 256} : memref<2x2xi32>
    memref.store %x, %new[%c1, %c1] : memref<2x2xi32>
    %0 = memref.load %old[%c1, %c1] : memref<2x2xi32>
    %1 = arith.addi %0, %x : i32
    memref.store %1, %new[%c1, %c1] : memref<2x2xi32>
    memref.store %old, %kept[] : memref<memref<2x2xi32>>
    scf.yield %new : memref<2x2xi32>
  }
  %before = memref.load %kept[] : memref<memref<2x2xi32>>
  %sum = memref.load %before[%c1, %c1] : memref<2x2xi32>
  %address = memref.extract_aligned_pointer_as_index %last : memref<2x2xi32> -> index
  %rest = arith.remui %address, %c256 : index
  return %sum, %rest : i32, index
}

func.func @bytes(%x: f32) -> (i32, i16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %bytes = memref.alloc() : memref<16xi8>
  %reals = memref.view %bytes[%c3][] : memref<16xi8> to memref<1x2xf32>
  %words = memref.view %bytes[%c3][%c1] : memref<16xi8> to memref<?xi32>
  %halves = memref.view %bytes[%c3][] : memref<16xi8> to memref<2xi16>
  memref.store %x, %reals[%c0, %c0] : memref<1x2xf32>
  %word = memref.load %words[%c0] : memref<?xi32>
  %half = memref.load %halves[%c1] : memref<2xi16>
  memref.dealloc %reals : memref<1x2xf32>
  return %word, %half : i32, i16
}

func.func @bytes_as_vectors(%v: vector<4xi16>) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %bytes = memref.alloca() : memref<16xi8>
  %quads = memref.view %bytes[%c0][] : memref<16xi8> to memref<2xvector<4xi16>>
  %pairs = memref.view %bytes[%c8][] : memref<16xi8> to memref<vector<2xf32>>
  %small = math.absi %v : vector<4xi16>
  memref.store %small, %quads[%c1] : memref<2xvector<4xi16>>
  %pair = memref.load %pairs[] : memref<vector<2xf32>>
  return %pair : vector<2xf32>
}

func.func @transfer(%A: memref<4x4xf64>, %B: memref<2x3xf64, strided<[1, 2]>, 1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloca() : memref<i32>
  memref.dma_start %A[%c1, %c1], %B[%c0, %c1], %c4, %tag[], %c4, %c2 : memref<4x4xf64>, memref<2x3xf64, strided<[1, 2]>, 1>, memref<i32>
  memref.dma_wait %tag[], %c4 : memref<i32>
  return
}

func.func @frees(%A: memref<2xf32>) {
  memref.dealloc %A : memref<2xf32>
  return
}

// A tensor is a copy of its buffer, and may be of any shape.
func.func @tensors(%A: memref<3xf32>, %t: tensor<?x2xf32>, %x: f32) -> (tensor<3xf32>, tensor<?x2xf32>, tensor<?x2xf32>) {
  %c0 = arith.constant 0 : index
  %before = bufferization.to_tensor %A : memref<3xf32> to tensor<3xf32>
  memref.store %x, %A[%c0] : memref<3xf32>
  %changed = tensor.insert %x into %t[%c0, %c0] : tensor<?x2xf32>
  %sum = arith.addf %changed, %t : tensor<?x2xf32>
  return %before, %sum, %t : tensor<3xf32>, tensor<?x2xf32>, tensor<?x2xf32>
}

// %kept outlives an iteration that also has an alloca of dynamic size.
func.func @alloca_beside_dynamic_alloca(%x: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %first = memref.alloca() : memref<1xi64>
  memref.store %x, %first[%c0] : memref<1xi64>
  %last = scf.for %i = %c1 to %c3 step %c1 iter_args(%before = %first) -> memref<1xi64> {
    %scratch = memref.alloca(%i) : memref<?xi64>
    %kept = memref.alloca() : memref<1xi64>
    %old = memref.load %before[%c0] : memref<1xi64>
    memref.store %old, %scratch[%c0] : memref<?xi64>
    %read = memref.load %scratch[%c0] : memref<?xi64>
    %next = arith.addi %read, %x : i64
    memref.store %next, %kept[%c0] : memref<1xi64>
    scf.yield %kept : memref<1xi64>
  }
  %result = memref.load %last[%c0] : memref<1xi64>
  return %result : i64
}

// GCC's -Wdangling-pointer takes %last for dead, once it has inlined this and knows the lengths.
func.func private @dynamic_allocas(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.addi %c1, %c1 : index
  %end = scf.while (%i = %c0) : (index) -> index {
    %inner = memref.alloca(%size) : memref<?xindex>
    memref.store %i, %inner[%c0] : memref<?xindex>
    %read = memref.load %inner[%c0] : memref<?xindex>
    %more = arith.cmpi slt, %read, %n : index
    scf.condition(%more) %read : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %c1 : index
    scf.yield %next : index
  }
  %last = memref.alloca(%size) : memref<?xindex>
  memref.store %end, %last[%c0] : memref<?xindex>
  %result = memref.load %last[%c0] : memref<?xindex>
  return %result : index
}
func.func @dynamic_allocas_in_a_loop() -> index {
  %c0 = arith.constant 0 : index
  %sum = affine.for %i = -1 to 4 iter_args(%s = %c0) -> index {
    %y = func.call @dynamic_allocas(%i) : (index) -> index
    %next = arith.addi %s, %y : index
    affine.yield %next : index
  }
  return %sum : index
}
