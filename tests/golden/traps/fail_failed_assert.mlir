// ARGS: run
// Read as signed, -1 is less than 1; read as unsigned, it is not.

func.func @main() -> i64 {
  %k1 = arith.constant 1 : i64
  %minus1 = arith.constant -1 : i64
  %signed = arith.cmpi slt, %minus1, %k1 : i64
  cf.assert %signed, "less when signed"
  %unsigned = arith.cmpi ult, %minus1, %k1 : i64
  cf.assert %unsigned, "less when unsigned"
  return %k1 : i64
}
// STDERR: fail_failed_assert.mlir:10:3: error: assertion failed: "less when unsigned"
// STDERR:   cf.assert %unsigned, "less when unsigned"
// STDERR:   ^
// STATUS: 1
