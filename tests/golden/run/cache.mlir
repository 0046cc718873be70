// ARGS: run --arg A=iota --arg B=zeros --cache 1K,2,64
func.func @transpose(%A: memref<80x80xi32>, %B: memref<80x80xi32>) {
  affine.for %i = 0 to 80 {
    affine.for %j = 0 to 80 {
      %a = affine.load %A[%i, %j] : memref<80x80xi32>
      affine.store %a, %B[%j, %i] : memref<80x80xi32>
    }
  }
  return
}
// STDOUT: %B =
// STDOUT: [[   0,   80,  160,  240, ..., 6080, 6160, 6240, 6320],
// STDOUT:  [   1,   81,  161,  241, ..., 6081, 6161, 6241, 6321],
// STDOUT:  [   2,   82,  162,  242, ..., 6082, 6162, 6242, 6322],
// STDOUT:  [   3,   83,  163,  243, ..., 6083, 6163, 6243, 6323],
// STDOUT:  ...,
// STDOUT:  [  76,  156,  236,  316, ..., 6156, 6236, 6316, 6396],
// STDOUT:  [  77,  157,  237,  317, ..., 6157, 6237, 6317, 6397],
// STDOUT:  [  78,  158,  238,  318, ..., 6158, 6238, 6318, 6398],
// STDOUT:  [  79,  159,  239,  319, ..., 6159, 6239, 6319, 6399]]
// STDERR: cache: 1,024 bytes in 8 sets of 2 x 64 bytes, least recently used, empty at the start
// STDERR: layout: buffers lie end to end in order of first use, each from the start of a line
// STDERR:   buffer  line        accesses        misses  miss rate
// STDERR:   %A      2              6,400           400      6.25%
// STDERR:   %B      2              6,400         6,400    100.00%
// STDERR:   total                 12,800         6,800     53.12%
