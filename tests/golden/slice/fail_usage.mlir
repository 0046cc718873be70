// ARGS: slice %reslt
// ARGS: slice 99
// ARGS: slice %result --forward --extract
// ARGS: slice %result --within %result
// ARGS: slice %result --extract
%result = "my.op"(%result) : (i32) -> i32
