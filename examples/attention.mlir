// One block of causal self-attention, as an exporter writes it: 128 tokens of width 64, in 4 heads.
//
//   x + concat(softmax(mask(q k^T / 4)) v) wo        where q = x wq, k = x wk and v = x wv
!tokens = tensor<128x64xf32>
!weights = tensor<64x64xf32>
!split = tensor<128x4x16xf32>
!heads = tensor<4x128x16xf32>
!scores = tensor<4x128x128xf32>
#each = affine_map<(h, i, j) -> (h, i, j)>
func.func @forward(%x: !tokens, %wq: !weights, %wk: !weights, %wv: !weights, %wo: !weights, %bo: tensor<64xf32>) -> !tokens {
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.25 : f32
  %hidden = arith.constant 0xFF800000 : f32
  %e1 = tensor.empty() : !tokens
  %zeros = linalg.fill ins(%zero : f32) outs(%e1 : !tokens) -> !tokens
  %q = linalg.matmul ins(%x, %wq : !tokens, !weights) outs(%zeros : !tokens) -> !tokens
  %k = linalg.matmul ins(%x, %wk : !tokens, !weights) outs(%zeros : !tokens) -> !tokens
  %v = linalg.matmul ins(%x, %wv : !tokens, !weights) outs(%zeros : !tokens) -> !tokens

  %q3 = tensor.expand_shape %q [[0], [1, 2]] output_shape [128, 4, 16] : !tokens into !split
  %k3 = tensor.expand_shape %k [[0], [1, 2]] output_shape [128, 4, 16] : !tokens into !split
  %v3 = tensor.expand_shape %v [[0], [1, 2]] output_shape [128, 4, 16] : !tokens into !split
  %e2 = tensor.empty() : !heads
  %e3 = tensor.empty() : tensor<4x16x128xf32>
  %qh = linalg.transpose ins(%q3 : !split) outs(%e2 : !heads) permutation = [1, 0, 2]
  %kh = linalg.transpose ins(%k3 : !split) outs(%e3 : tensor<4x16x128xf32>) permutation = [1, 2, 0]
  %vh = linalg.transpose ins(%v3 : !split) outs(%e2 : !heads) permutation = [1, 0, 2]

  %e4 = tensor.empty() : !scores
  %no_scores = linalg.fill ins(%zero : f32) outs(%e4 : !scores) -> !scores
  %qk = linalg.batch_matmul ins(%qh, %kh : !heads, tensor<4x16x128xf32>) outs(%no_scores : !scores) -> !scores
  %scaled = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%qk : !scores) outs(%e4 : !scores) {
  ^bb0(%in: f32, %out: f32):
    %product = arith.mulf %in, %scale : f32
    linalg.yield %product : f32
  } -> !scores
  %masked = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%scaled : !scores) outs(%e4 : !scores) {
  ^bb0(%in: f32, %out: f32):
    %token = linalg.index 1 : index
    %other = linalg.index 2 : index
    %is_earlier = arith.cmpi ule, %other, %token : index
    %kept = arith.select %is_earlier, %in, %hidden : f32
    linalg.yield %kept : f32
  } -> !scores
  %weights = linalg.softmax dimension(2) ins(%masked : !scores) outs(%e4 : !scores) -> !scores
  %no_context = linalg.fill ins(%zero : f32) outs(%e2 : !heads) -> !heads
  %context = linalg.batch_matmul ins(%weights, %vh : !scores, !heads) outs(%no_context : !heads) -> !heads

  %e5 = tensor.empty() : !split
  %merged3 = linalg.transpose ins(%context : !heads) outs(%e5 : !split) permutation = [1, 0, 2]
  %merged = tensor.collapse_shape %merged3 [[0], [1, 2]] : !split into !tokens
  %projected = linalg.matmul ins(%merged, %wo : !tokens, !weights) outs(%zeros : !tokens) -> !tokens
  %bias = linalg.broadcast ins(%bo : tensor<64xf32>) outs(%e1 : !tokens) dimensions = [0]
  %biased = linalg.add ins(%projected, %bias : !tokens, !tokens) outs(%e1 : !tokens) -> !tokens
  %result = linalg.add ins(%x, %biased : !tokens, !tokens) outs(%e1 : !tokens) -> !tokens
  return %result : !tokens
}
