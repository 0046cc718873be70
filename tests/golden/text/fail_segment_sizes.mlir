// ARGS: opt
%buffer = memref.alloca() {operandSegmentSizes = array<i32: 1, 0>} : memref<4xf32>
// STDERR: fail_segment_sizes.mlir:2:11: error: `operandSegmentSizes` is given as `array<i32: 1, 0>`, but the operands make it `array<i32: 0, 0>`
// STDERR: %buffer = memref.alloca() {operandSegmentSizes = array<i32: 1, 0>} : memref<4xf32>
// STDERR:           ^
// STATUS: 1
