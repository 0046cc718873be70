// ARGS: show lifetimes --svg -
func.func @"a<b"(%m: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  memref.copy %b, %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}
// STDOUT: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 250" width="1000" height="250" role="img" font-family="sans-serif" font-size="13" fill="#1d2733">
// STDOUT: <title>The lifetimes of buffers</title>
// STDOUT: <rect width="100%" height="100%" fill="white"/>
// STDOUT: <text x="20" y="34" font-size="17" font-weight="bold">@&#34;a&#60;b&#34;</text>
// STDOUT: <text x="20" y="66">%a (16 bytes)</text>
// STDOUT: <rect x="338.9" y="54" width="272.2" height="14" fill="none" stroke="#1f5fa8"/>
// STDOUT: <rect x="338.9" y="54" width="163.3" height="14" fill="#1f5fa8" stroke="#1f5fa8"/>
// STDOUT: <text x="732" y="66">line 3; freed: line 7</text>
// STDOUT: <text x="20" y="88">%b (16 bytes)</text>
// STDOUT: <rect x="393.3" y="76" width="326.7" height="14" fill="none" stroke="#1f5fa8"/>
// STDOUT: <rect x="393.3" y="76" width="163.3" height="14" fill="#1f5fa8" stroke="#1f5fa8"/>
// STDOUT: <text x="732" y="88">line 4; freed: never</text>
// STDOUT: <path d="M230 174H338.9V139.0H393.3V104.0H611.1V139.0H720.0V174.0H720Z" fill="#dcebfa" stroke="#1d2733"/>
// STDOUT: <text x="20" y="139">heap in use</text>
// STDOUT: <text x="230" y="196">peak: 32 bytes on the heap, at line 4</text>
// STDOUT: <text x="20" y="230">The ops run from left to right. A bar is solid while its buffer is needed, and hollow from the last use until it is freed.</text>
// STDOUT: </svg>
