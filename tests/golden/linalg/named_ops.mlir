// ARGS: opt --linalg-generalize-named-ops
// The maps and the body of each contraction, convolution and pooling.
func.func @matmul(%a0: memref<?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?xi32>) {
  linalg.matmul ins(%a0, %a1 : memref<?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?xi32>)
  return
}
func.func @batch_matmul(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.batch_matmul ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @batch_reduce_matmul(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?xi32>) {
  linalg.batch_reduce_matmul ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?xi32>)
  return
}
func.func @quantized_matmul(%a0: memref<?x?xi8>, %a1: memref<?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?xi32>) {
  linalg.quantized_matmul ins(%a0, %a1, %a2, %a3 : memref<?x?xi8>, memref<?x?xi8>, i8, i8) outs(%a4 : memref<?x?xi32>)
  return
}
func.func @mmt4d(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.mmt4d ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @batch_mmt4d(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.batch_mmt4d ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @quantized_batch_matmul(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?xi32>) {
  linalg.quantized_batch_matmul ins(%a0, %a1, %a2, %a3 : memref<?x?x?xi8>, memref<?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?xi32>)
  return
}
func.func @matvec(%a0: memref<?x?xi8>, %a1: memref<?xi8>, %a2: memref<?xi32>) {
  linalg.matvec ins(%a0, %a1 : memref<?x?xi8>, memref<?xi8>) outs(%a2 : memref<?xi32>)
  return
}
func.func @vecmat(%a0: memref<?xi8>, %a1: memref<?x?xi8>, %a2: memref<?xi32>) {
  linalg.vecmat ins(%a0, %a1 : memref<?xi8>, memref<?x?xi8>) outs(%a2 : memref<?xi32>)
  return
}
func.func @batch_matvec(%a0: memref<?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?xi32>) {
  linalg.batch_matvec ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?xi32>)
  return
}
func.func @batch_vecmat(%a0: memref<?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?xi32>) {
  linalg.batch_vecmat ins(%a0, %a1 : memref<?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?xi32>)
  return
}
func.func @dot(%a0: memref<?xi8>, %a1: memref<?xi8>, %a2: memref<i32>) {
  linalg.dot ins(%a0, %a1 : memref<?xi8>, memref<?xi8>) outs(%a2 : memref<i32>)
  return
}
func.func @conv_1d(%a0: memref<?xi8>, %a1: memref<?xi8>, %a2: memref<?xi32>) {
  linalg.conv_1d ins(%a0, %a1 : memref<?xi8>, memref<?xi8>) outs(%a2 : memref<?xi32>)
  return
}
func.func @conv_2d(%a0: memref<?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?xi32>) {
  linalg.conv_2d ins(%a0, %a1 : memref<?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?xi32>)
  return
}
func.func @conv_3d(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.conv_3d ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @conv_1d_nwc_wcf(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @conv_1d_ncw_fcw(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @conv_2d_nhwc_hwcf(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwc_fhwc(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwc_hwcf_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwc_fhwc_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nhwc_fhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nchw_fchw_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_nchw_fchw(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @conv_2d_ngchw_fgchw(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_ngchw_fgchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_2d_ngchw_gfchw(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_ngchw_gfchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwgc_gfhwc(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_2d_nhwgc_gfhwc_q(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_2d_ngchw_gfchw_q(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?x?xi32>) {
  linalg.conv_2d_ngchw_gfchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_3d_ndhwc_dhwcf(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.conv_3d_ndhwc_dhwcf {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_3d_ndhwc_dhwcf_q(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?x?xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?x?xi32>)
  return
}
func.func @conv_3d_ncdhw_fcdhw(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.conv_3d_ncdhw_fcdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_1d_nwc_wc(%a0: memref<?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @depthwise_conv_1d_ncw_cw(%a0: memref<?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @depthwise_conv_1d_nwc_wcm(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwc(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nchw_chw(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nchw_chw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwc_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwcm(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_2d_nhwc_hwcm_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_3d_ndhwc_dhwc(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_3d_ncdhw_cdhw(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @depthwise_conv_3d_ndhwc_dhwcm(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?x?xi32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_sum(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nchw_sum(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.pooling_nchw_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_max(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_max_unsigned(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nchw_max(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.pooling_nchw_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_min(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_min {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nhwc_min_unsigned(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
  linalg.pooling_nhwc_min_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>)
  return
}
func.func @pooling_nwc_sum(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_ncw_sum(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_nwc_max(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_nwc_max_unsigned(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_ncw_max(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_nwc_min(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_nwc_min_unsigned(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
  linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>)
  return
}
func.func @pooling_ndhwc_sum(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.pooling_ndhwc_sum {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @pooling_ndhwc_max(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.pooling_ndhwc_max {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
func.func @pooling_ndhwc_min(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
  linalg.pooling_ndhwc_min {strides = dense<[2, 3, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 7]> : tensor<3xi64>} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>)
  return
}
// STDOUT: module {
// STDOUT:   func.func @matmul(%a0: memref<?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @batch_matmul(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @batch_reduce_matmul(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d1, d2)>], iterator_types = ["reduction", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @quantized_matmul(%a0: memref<?x?xi8>, %a1: memref<?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> ()>, affine_map<(d0, d1, d2) -> ()>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?xi8>, memref<?x?xi8>, i8, i8) outs(%a4 : memref<?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @mmt4d(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d2, d3, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d1, d2, d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d3, d4)>], iterator_types = ["parallel", "parallel", "reduction", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @batch_mmt4d(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d3, d4, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d2, d3, d5, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d4, d5)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @quantized_batch_matmul(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2)>, affine_map<(d0, d1, d2, d3) -> ()>, affine_map<(d0, d1, d2, d3) -> ()>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?xi8>, memref<?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @matvec(%a0: memref<?x?xi8>, %a1: memref<?xi8>, %a2: memref<?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%a0, %a1 : memref<?x?xi8>, memref<?xi8>) outs(%a2 : memref<?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @vecmat(%a0: memref<?xi8>, %a1: memref<?x?xi8>, %a2: memref<?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%a0, %a1 : memref<?xi8>, memref<?x?xi8>) outs(%a2 : memref<?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @batch_matvec(%a0: memref<?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @batch_vecmat(%a0: memref<?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d0, d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @dot(%a0: memref<?xi8>, %a1: memref<?xi8>, %a2: memref<i32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%a0, %a1 : memref<?xi8>, memref<?xi8>) outs(%a2 : memref<i32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_1d(%a0: memref<?xi8>, %a1: memref<?xi8>, %a2: memref<?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%a0, %a1 : memref<?xi8>, memref<?xi8>) outs(%a2 : memref<?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d(%a0: memref<?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0 + d2, d1 + d3)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_3d(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0 + d3, d1 + d4, d2 + d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d3, d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_1d_nwc_wcf(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1 * 2 + d3 * 5, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d3, d4, d2)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_1d_ncw_fcw(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d3, d2 * 2 + d4 * 5)>, affine_map<(d0, d1, d2, d3, d4) -> (d1, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_nhwc_hwcf(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d4, d5, d6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_nhwc_fhwc(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d3, d4, d5, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_nhwc_hwcf_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d4, d5, d6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_nhwc_fhwc_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d3, d4, d5, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_nchw_fchw_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d4, d2 * 2 + d5 * 5, d3 * 3 + d6 * 6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d1, d4, d5, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_nchw_fchw(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d4, d2 * 2 + d5 * 5, d3 * 3 + d6 * 6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d1, d4, d5, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_ngchw_fgchw(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d5, d3 * 2 + d6 * 5, d4 * 3 + d7 * 6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d2, d1, d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_ngchw_gfchw(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d5, d3 * 2 + d6 * 5, d4 * 3 + d7 * 6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d1, d2, d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_nhwgc_gfhwc(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d3, d4, d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_nhwgc_gfhwc_q(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d3, d4, d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_2d_ngchw_gfchw_q(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d5, d3 * 2 + d6 * 5, d4 * 3 + d7 * 6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d1, d2, d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_3d_ndhwc_dhwcf(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3 * 4 + d7 * 7, d8)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d5, d6, d7, d8, d4)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_3d_ndhwc_dhwcf_q(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3 * 4 + d7 * 7, d8)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d5, d6, d7, d8, d4)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @conv_3d_ncdhw_fcdhw(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d5, d2 * 2 + d6 * 5, d3 * 3 + d7 * 6, d4 * 4 + d8 * 7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d1, d5, d6, d7, d8)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_1d_nwc_wc(%a0: memref<?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 5, d2)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_1d_ncw_cw(%a0: memref<?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d2, d1 * 2 + d3 * 5)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d1)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_1d_nwc_wcm(%a0: memref<?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1 * 2 + d4 * 5, d2)>, affine_map<(d0, d1, d2, d3, d4) -> (d4, d2, d3)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_2d_nhwc_hwc(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_2d_nchw_chw(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d3, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d3, d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d3, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_2d_nhwc_hwc_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_2d_nhwc_hwcm(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d5, d6, d3, d4)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_2d_nhwc_hwcm_q(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: i8, %a3: i8, %a4: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d5, d6, d3, d4)>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> ()>, affine_map<(d0, d1, d2, d3, d4, d5, d6) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1, %a2, %a3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i8, i8) outs(%a4 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %in_2: i8, %in_3: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_2 : i8 to i32
// STDOUT:       %2 = arith.subi %0, %1 : i32
// STDOUT:       %3 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %4 = arith.extsi %in_3 : i8 to i32
// STDOUT:       %5 = arith.subi %3, %4 : i32
// STDOUT:       %6 = arith.muli %2, %5 : i32
// STDOUT:       %7 = arith.addi %out, %6 : i32
// STDOUT:       linalg.yield %7 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_3d_ndhwc_dhwc(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3 * 4 + d6 * 7, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d4, d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d7)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction", "parallel"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_3d_ncdhw_cdhw(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d7, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3 * 4 + d6 * 7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d7, d4, d5, d6)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d7, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction", "parallel"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @depthwise_conv_3d_ndhwc_dhwcm(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?x?x?xi8>, %a2: memref<?x?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3 * 4 + d7 * 7, d8)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d5, d6, d7, d8, d4)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d1, d2, d3, d8, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction", "parallel"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.extsi %in_1 : i8 to i32
// STDOUT:       %2 = arith.muli %0, %1 : i32
// STDOUT:       %3 = arith.addi %out, %2 : i32
// STDOUT:       linalg.yield %3 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nhwc_sum(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.addi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nchw_sum(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2 * 2 + d4 * 5, d3 * 3 + d5 * 6)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.addi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nhwc_max(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.maxsi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nhwc_max_unsigned(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extui %in : i8 to i32
// STDOUT:       %1 = arith.maxui %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nchw_max(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2 * 2 + d4 * 5, d3 * 3 + d5 * 6)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.maxsi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nhwc_min(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.minsi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nhwc_min_unsigned(%a0: memref<?x?x?x?xi8>, %a1: memref<?x?xi8>, %a2: memref<?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1 * 2 + d4 * 5, d2 * 3 + d5 * 6, d3)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d5)>, affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%a2 : memref<?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extui %in : i8 to i32
// STDOUT:       %1 = arith.minui %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nwc_sum(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 5, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.addi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_ncw_sum(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2 * 2 + d3 * 5)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.addi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nwc_max(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 5, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.maxsi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nwc_max_unsigned(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 5, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extui %in : i8 to i32
// STDOUT:       %1 = arith.maxui %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_ncw_max(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2 * 2 + d3 * 5)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.maxsi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nwc_min(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 5, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.minsi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_nwc_min_unsigned(%a0: memref<?x?x?xi8>, %a1: memref<?xi8>, %a2: memref<?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 5, d2)>, affine_map<(d0, d1, d2, d3) -> (d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%a0, %a1 : memref<?x?x?xi8>, memref<?xi8>) outs(%a2 : memref<?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extui %in : i8 to i32
// STDOUT:       %1 = arith.minui %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_ndhwc_sum(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3 * 4 + d7 * 7, d4)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.addi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_ndhwc_max(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3 * 4 + d7 * 7, d4)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.maxsi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @pooling_ndhwc_min(%a0: memref<?x?x?x?x?xi8>, %a1: memref<?x?x?xi8>, %a2: memref<?x?x?x?x?xi32>) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1 * 2 + d5 * 5, d2 * 3 + d6 * 6, d3 * 4 + d7 * 7, d4)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d5, d6, d7)>, affine_map<(d0, d1, d2, d3, d4, d5, d6, d7) -> (d0, d1, d2, d3, d4)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"]} ins(%a0, %a1 : memref<?x?x?x?x?xi8>, memref<?x?x?xi8>) outs(%a2 : memref<?x?x?x?x?xi32>) {
// STDOUT:     ^bb0(%in: i8, %in_1: i8, %out: i32):
// STDOUT:       %0 = arith.extsi %in : i8 to i32
// STDOUT:       %1 = arith.minsi %out, %0 : i32
// STDOUT:       linalg.yield %1 : i32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
