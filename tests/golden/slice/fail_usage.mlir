// ARGS: slice %reslt
// ARGS: slice 99
// ARGS: slice %result --forward --extract
// ARGS: slice %result --within %result
// ARGS: slice %result --extract
%result = "my.op"(%result) : (i32) -> i32
// STDERR: minir: error: there is no value `%reslt`; did you mean `%result`?
// STATUS: 1
// STDERR: minir: error: no op starts on line 99
// STATUS: 1
// STDERR: minir: error: --extract cannot be combined with --forward
// STATUS: 2
// STDERR: fail_usage.mlir:6:11: error: %result is not the induction variable of a loop
// STDERR: %result = "my.op"(%result) : (i32) -> i32
// STDERR:           ^
// STATUS: 1
// STDERR: fail_usage.mlir:6:11: error: cannot extract the slice: this op depends on itself
// STDERR: %result = "my.op"(%result) : (i32) -> i32
// STDERR:           ^
// STATUS: 1
