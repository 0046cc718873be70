// ARGS: run --arg size=1
// ARGS: run --arg x=256
// ARGS: run --arg A=itoa
// ARGS: run --arg A=iota:4
// ARGS: run --arg A=[[1,2],[3]]
// ARGS: run --arg A=[[1,2],3]
// ARGS: run --arg A=[[1,2]
// ARGS: run --cache 1000,8,64
func.func @f(%x: i8, %A: memref<?x2xf32>) {
  return
}
// STDERR: minir: error: there is no argument `size`; the choices are %x, %A
// STATUS: 2
// STDERR: minir: error: cannot give `256` for %x of type `i8`: `256` is not a value of `i8`
// STATUS: 2
// STDERR: minir: error: cannot give `itoa` for %A of type `memref<?x2xf32>`: `itoa` is not a value of `f32`; did you mean `iota`?
// STATUS: 2
// STDERR: minir: error: cannot give `iota:4` for %A of type `memref<?x2xf32>`: the shape 4 does not fit
// STATUS: 2
// STDERR: minir: error: cannot give `[[1,2],[3]]` for %A of type `memref<?x2xf32>`: the rows differ in length
// STATUS: 2
// STDERR: minir: error: cannot give `[[1,2],3]` for %A of type `memref<?x2xf32>`: the rows differ in depth
// STATUS: 2
// STDERR: minir: error: cannot give `[[1,2]` for %A of type `memref<?x2xf32>`: a bracket is not closed
// STATUS: 2
// STDERR: minir: error: a cache of 1000 bytes is no whole number of sets of 8 x 64 bytes
// STATUS: 2
