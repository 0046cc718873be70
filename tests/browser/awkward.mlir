func.func @"</script><img src=x> 'é' \"q\""(%A: memref<9x9xi32>) {
  affine.for %i = 1 to 8 { // </script><img src=x> "déjà vu" & 'q' \ {{data}} @page@
    affine.for %j = 1 to 8 {
      %x = affine.load %A[%i - 1, %j + 1] {note = "</script><!-- %x é"} : memref<9x9xi32>
      affine.store %x, %A[%i, %j] : memref<9x9xi32>
    }
  }
  return
}
