// ARGS: show lifetimes --svg -
func.func @"a<b"(%m: memref<4xf32>) {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  memref.copy %b, %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}
// STDOUT: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 502 278" width="502" height="278" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1d2733">
// STDOUT: <title>The lifetimes of buffers</title>
// STDOUT: <rect width="100%" height="100%" fill="white"/>
// STDOUT: <text x="20" y="32" font-size="16" font-weight="bold">@&#34;a&#60;b&#34;</text>
// STDOUT: <text x="20" y="54">%a (16 bytes), line 3; freed: line 7</text>
// STDOUT: <rect x="20.0" y="60" width="440.0" height="12" fill="#f0f3f6"/>
// STDOUT: <rect x="117.8" y="60" width="244.4" height="12" fill="#c9def5"/>
// STDOUT: <rect x="117.8" y="60" width="146.7" height="12" fill="#1f5fa8"/>
// STDOUT: <text x="20" y="94">%b (16 bytes), line 4; freed: never</text>
// STDOUT: <rect x="20.0" y="100" width="440.0" height="12" fill="#f0f3f6"/>
// STDOUT: <rect x="166.7" y="100" width="293.3" height="12" fill="#f0a8a8"/>
// STDOUT: <rect x="166.7" y="100" width="146.7" height="12" fill="#1f5fa8"/>
// STDOUT: <text x="20" y="142" font-weight="bold">peak: 32 bytes on the heap, at line 4</text>
// STDOUT: <path d="M20 214H117.8V182.0H166.7V150.0H362.2V182.0H460.0V214.0H460V214Z" fill="#e3e8ed" stroke="#5b6672"/>
// STDOUT: <text x="20" y="236" fill="#5b6672">Ops run from left to right. Grey is memory in use, up to its peak.</text>
// STDOUT: <rect x="20.0" y="248" width="18.0" height="12" fill="#1f5fa8"/>
// STDOUT: <text x="44" y="258" fill="#5b6672">needed</text>
// STDOUT: <rect x="106.0" y="248" width="18.0" height="12" fill="#c9def5"/>
// STDOUT: <text x="130" y="258" fill="#5b6672">no longer needed</text>
// STDOUT: <rect x="262.0" y="248" width="18.0" height="12" fill="#f0a8a8"/>
// STDOUT: <text x="286" y="258" fill="#5b6672">never freed</text>
// STDOUT: </svg>
