// ARGS: opt --split-input-file
{-# dialect_resources: { builtin: { w: "0x0400" } } #-}
// -----
{-# dialect_resources: { builtin: { w: "0x03000000" } } #-}
// -----
{-# dialect_resources: { builtin: { w: "0x04000000zz" } } #-}
// -----
{-# dialect_resources: { builtin: { w: "0x04000000", w: "0x04000000" } } #-}
// -----
{-# dialect_resources: { other: {} } #-}
// -----
{-# resources: {} #-}
// -----
{-#
// -----
%a = arith.constant sparse<[[0, 2]], [1]> : tensor<2x2xi8>
// -----
%a = arith.constant sparse<[[0]], [1]> : tensor<2x2xi8>
// -----
%a = arith.constant sparse<[0, 1], [1]> : tensor<2xi8>
// -----
%a = arith.constant dense_resource<w> : i32
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDERR: fail_resources.mlir:2:40: error: a blob must begin with four bytes of alignment
// STDERR: {-# dialect_resources: { builtin: { w: "0x0400" } } #-}
// STDERR:                                        ^
// STDERR: fail_resources.mlir:4:40: error: the first four bytes of a blob, its alignment, must be a power of 2
// STDERR: {-# dialect_resources: { builtin: { w: "0x03000000" } } #-}
// STDERR:                                        ^
// STDERR: fail_resources.mlir:6:51: error: expected two hexadecimal digits
// STDERR: {-# dialect_resources: { builtin: { w: "0x04000000zz" } } #-}
// STDERR:                                                   ^
// STDERR: fail_resources.mlir:8:54: error: the resource `w` is given twice
// STDERR: {-# dialect_resources: { builtin: { w: "0x04000000", w: "0x04000000" } } #-}
// STDERR:                                                      ^
// STDERR: fail_resources.mlir:8:37: note: first given here
// STDERR: {-# dialect_resources: { builtin: { w: "0x04000000", w: "0x04000000" } } #-}
// STDERR:                                     ^
// STDERR: fail_resources.mlir:10:26: error: minir reads only the resources of `builtin`, not of `other`
// STDERR: {-# dialect_resources: { other: {} } #-}
// STDERR:                          ^
// STDERR: fail_resources.mlir:12:5: error: expected `dialect_resources` or `external_resources`, found `resources`
// STDERR: {-# resources: {} #-}
// STDERR:     ^
// STDERR: fail_resources.mlir:14:4: error: expected the name of a resource, found the end of the input
// STDERR: {-#
// STDERR:    ^
// STDERR: fail_resources.mlir:16:33: error: the subscript 2 is outside dimension 1 of `tensor<2x2xi8>`
// STDERR: %a = arith.constant sparse<[[0, 2]], [1]> : tensor<2x2xi8>
// STDERR:                                 ^
// STDERR: fail_resources.mlir:18:29: error: a position in `tensor<2x2xi8>` needs 2 subscripts
// STDERR: %a = arith.constant sparse<[[0]], [1]> : tensor<2x2xi8>
// STDERR:                             ^
// STDERR: fail_resources.mlir:20:36: error: this list has 1 entry, but dimension 0 of `tensor<2xi8>` has size 2
// STDERR: %a = arith.constant sparse<[0, 1], [1]> : tensor<2xi8>
// STDERR:                                    ^
// STDERR: fail_resources.mlir:22:41: error: `dense_resource` needs a tensor or vector type, not `i32`
// STDERR: %a = arith.constant dense_resource<w> : i32
// STDERR:                                         ^
// STATUS: 1
