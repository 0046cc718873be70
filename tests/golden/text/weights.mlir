// ARGS: opt
// ARGS: opt --canonicalize --cse --one-shot-bufferize --check
// ARGS: opt --mlir-elide-elementsattrs-if-larger=1
// ARGS: run
memref.global "private" constant @bias : memref<2xi8> = dense_resource<"a b">
func.func @main() -> (tensor<2xf32>, tensor<2x3xi16>, i8, tensor<3xi1>) {
  %w = arith.constant dense_resource<weights> : tensor<2xf32>
  %s = arith.constant sparse<[[0, 1], [1, 2], [0, 1]], [5, -6, 7]> : tensor<2x3xi16>
  %t = arith.constant sparse<1, true> : tensor<3xi1>
  %bias = memref.get_global @bias : memref<2xi8>
  %b = affine.load %bias[1] : memref<2xi8>
  return %w, %s, %b, %t : tensor<2xf32>, tensor<2x3xi16>, i8, tensor<3xi1>
}
{-#
  dialect_resources: {
    builtin: { unused: "0x0400000001", weights: "0x040000000000803f00000040", "a b": "0x0100000003fe" }
  },
  external_resources: { tool: { note: "kept", flag: true } }
#-}
// STDOUT: module {
// STDOUT:   memref.global "private" constant @bias : memref<2xi8> = dense_resource<"a b">
// STDOUT:   func.func @main() -> (tensor<2xf32>, tensor<2x3xi16>, i8, tensor<3xi1>) {
// STDOUT:     %w = arith.constant dense_resource<weights> : tensor<2xf32>
// STDOUT:     %s = arith.constant sparse<[[0, 1], [1, 2], [0, 1]], [5, -6, 7]> : tensor<2x3xi16>
// STDOUT:     %t = arith.constant sparse<1, true> : tensor<3xi1>
// STDOUT:     %bias = memref.get_global @bias : memref<2xi8>
// STDOUT:     %b = affine.load %bias[1] : memref<2xi8>
// STDOUT:     return %w, %s, %b, %t : tensor<2xf32>, tensor<2x3xi16>, i8, tensor<3xi1>
// STDOUT:   }
// STDOUT: }
// STDOUT:
// STDOUT: {-#
// STDOUT:   dialect_resources: {
// STDOUT:     builtin: {
// STDOUT:       "a b": "0x0100000003FE",
// STDOUT:       weights: "0x040000000000803F00000040"
// STDOUT:     }
// STDOUT:   },
// STDOUT:   external_resources: {
// STDOUT:     tool: {
// STDOUT:       note: "kept",
// STDOUT:       flag: true
// STDOUT:     }
// STDOUT:   }
// STDOUT: #-}
// STDOUT: module {
// STDOUT:   memref.global "private" constant @__constant_2xf32 : memref<2xf32> = dense_resource<weights> {alignment = 64 : i64}
// STDOUT:   memref.global "private" constant @__constant_2x3xi16 : memref<2x3xi16> = sparse<[[0, 1], [1, 2], [0, 1]], [5, -6, 7]> {alignment = 64 : i64}
// STDOUT:   memref.global "private" constant @__constant_3xi1 : memref<3xi1> = sparse<1, true> {alignment = 64 : i64}
// STDOUT:   memref.global "private" constant @bias : memref<2xi8> = dense_resource<"a b">
// STDOUT:   func.func @main() -> (tensor<2xf32>, tensor<2x3xi16>, i8, tensor<3xi1>) {
// STDOUT:     %w = memref.get_global @__constant_2xf32 : memref<2xf32>
// STDOUT:     %s = memref.get_global @__constant_2x3xi16 : memref<2x3xi16>
// STDOUT:     %t = memref.get_global @__constant_3xi1 : memref<3xi1>
// STDOUT:     %bias = memref.get_global @bias : memref<2xi8>
// STDOUT:     %b = affine.load %bias[1] : memref<2xi8>
// STDOUT:     %0 = bufferization.to_tensor %w : memref<2xf32> to tensor<2xf32>
// STDOUT:     %1 = bufferization.to_tensor %s : memref<2x3xi16> to tensor<2x3xi16>
// STDOUT:     %2 = bufferization.to_tensor %t : memref<3xi1> to tensor<3xi1>
// STDOUT:     return %0, %1, %b, %2 : tensor<2xf32>, tensor<2x3xi16>, i8, tensor<3xi1>
// STDOUT:   }
// STDOUT: }
// STDOUT:
// STDOUT: {-#
// STDOUT:   dialect_resources: {
// STDOUT:     builtin: {
// STDOUT:       weights: "0x040000000000803F00000040",
// STDOUT:       "a b": "0x0100000003FE"
// STDOUT:     }
// STDOUT:   },
// STDOUT:   external_resources: {
// STDOUT:     tool: {
// STDOUT:       note: "kept",
// STDOUT:       flag: true
// STDOUT:     }
// STDOUT:   }
// STDOUT: #-}
// STDERR: check `--canonicalize`: nothing changed, so nothing was run
// STDERR: check `--cse`: nothing changed, so nothing was run
// STDERR: check `--one-shot-bufferize`: 1 of 1 function the same, on 1 input (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   memref.global "private" constant @bias : memref<2xi8> = dense_resource<"a b">
// STDOUT:   func.func @main() -> (tensor<2xf32>, tensor<2x3xi16>, i8, tensor<3xi1>) {
// STDOUT:     %w = arith.constant dense_resource<weights> : tensor<2xf32>
// STDOUT:     %s = arith.constant dense_resource<__elided__> : tensor<2x3xi16>
// STDOUT:     %t = arith.constant sparse<1, true> : tensor<3xi1>
// STDOUT:     %bias = memref.get_global @bias : memref<2xi8>
// STDOUT:     %b = affine.load %bias[1] : memref<2xi8>
// STDOUT:     return %w, %s, %b, %t : tensor<2xf32>, tensor<2x3xi16>, i8, tensor<3xi1>
// STDOUT:   }
// STDOUT: }
// STDOUT:
// STDOUT: {-#
// STDOUT:   dialect_resources: {
// STDOUT:     builtin: {
// STDOUT:       "a b": "0x0100000003FE",
// STDOUT:       weights: "0x040000000000803F00000040"
// STDOUT:     }
// STDOUT:   },
// STDOUT:   external_resources: {
// STDOUT:     tool: {
// STDOUT:       note: "kept",
// STDOUT:       flag: true
// STDOUT:     }
// STDOUT:   }
// STDOUT: #-}
// STDOUT: [1, 2]
// STDOUT: [[0, 5, 0], [0, 0, -6]]
// STDOUT: -2
// STDOUT: [0, -1, 0]
