// ARGS: show bounds
// One query looks through about six divisions; the table goes on from its earlier rows.
func.func @halves() {
  %c2 = arith.constant 2 : index
  affine.for %v0 = 0 to 1048576 {
    %v1 = arith.divsi %v0, %c2 : index
    %v2 = arith.divui %v1, %c2 : index
    %v3 = arith.floordivsi %v2, %c2 : index
    %v4 = arith.divsi %v3, %c2 : index
    %v5 = arith.divui %v4, %c2 : index
    %v6 = arith.floordivsi %v5, %c2 : index
    %v7 = arith.divsi %v6, %c2 : index
    %v8 = arith.divui %v7, %c2 : index
    %v9 = arith.floordivsi %v8, %c2 : index
    %v10 = arith.divsi %v9, %c2 : index
    %v11 = arith.divui %v10, %c2 : index
    %v12 = arith.floordivsi %v11, %c2 : index
  }
  return
}
// STDOUT: @halves
// STDOUT:   line 5   %v0   0 .. 1048575
// STDOUT:   line 6   %v1   0 .. 524287
// STDOUT:   line 7   %v2   0 .. 262143
// STDOUT:   line 8   %v3   0 .. 131071
// STDOUT:   line 9   %v4   0 .. 65535
// STDOUT:   line 10  %v5   0 .. 32767
// STDOUT:   line 11  %v6   0 .. 16383
// STDOUT:   line 12  %v7   0 .. 8191
// STDOUT:   line 13  %v8   0 .. 4095
// STDOUT:   line 14  %v9   0 .. 2047
// STDOUT:   line 15  %v10  0 .. 1023
// STDOUT:   line 16  %v11  0 .. 511
// STDOUT:   line 17  %v12  0 .. 255
