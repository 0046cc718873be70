// The table of the named ops whose maps are fixed. named_linalg.h explains a row.
//
// In convolutions and poolings the letters are those of the op's name: `n` is the batch, `g` the
// group, `c` the input channel, `f` the output channel and `m` its multiplier. `d`, `h` and `w` are
// a position in the output, and `D`, `H` and `W` one in the window.
#include "ir/dialects/linalg/named_def.h"

namespace minir {
namespace {

constexpr std::string_view kSumOfProducts = "add(out, mul(cast(a), cast(b)))";
/// The last two inputs are the zero points of the first two.
constexpr std::string_view kQuantizedSumOfProducts =
    "add(out, mul(sub(cast(a), cast(c)), sub(cast(b), cast(d))))";

constexpr NamedLinalgRow unaryRow(std::string_view name, std::string_view formula) {
  return {name, "Applies this function to each float.", "* -> *", formula};
}
constexpr NamedLinalgRow binaryRow(std::string_view name, std::string_view formula) {
  return {name, "Applies this function to each pair of elements.", "*, * -> *", formula};
}
constexpr NamedLinalgRow contraction(std::string_view name, std::string_view maps) {
  return {name, "Adds a product of vectors or matrices to its output.", maps, kSumOfProducts};
}
constexpr NamedLinalgRow quantizedContraction(std::string_view name, std::string_view maps) {
  return {name, "A product of matrices, less their zero points.", maps, kQuantizedSumOfProducts};
}
constexpr NamedLinalgRow plainConvolution(std::string_view name, std::string_view maps) {
  return {name, "A convolution with no channels and no strides.", maps, kSumOfProducts};
}
constexpr NamedLinalgRow convolution(std::string_view name, std::string_view maps) {
  return {name, "A convolution; the name gives the layouts of image and filter.", maps,
          kSumOfProducts, NamedOptions::Strides};
}
constexpr NamedLinalgRow quantizedConvolution(std::string_view name, std::string_view maps) {
  return {name, "A convolution of an image and a filter, less their zero points.", maps,
          kQuantizedSumOfProducts, NamedOptions::Strides};
}
constexpr NamedLinalgRow pooling(std::string_view name, std::string_view maps,
                                 std::string_view formula) {
  return {name, "Combines the elements of each window; the second input gives only its shape.",
          maps, formula, NamedOptions::Strides};
}

constexpr std::string_view kPoolSum = "add(out, cast(a))";
constexpr std::string_view kPoolMax = "max_signed(out, cast(a))";
constexpr std::string_view kPoolMin = "min_signed(out, cast(a))";
constexpr std::string_view kPoolMaxU = "max_unsigned(out, cast_unsigned(a))";
constexpr std::string_view kPoolMinU = "min_unsigned(out, cast_unsigned(a))";

constexpr NamedLinalgRow kNamedLinalgRows[] = {
    {LinalgCopyOp::kName, "Copies all elements, converting their type.", "* -> *", "cast(a)",
     NamedOptions::Cast, &LinalgCopyOp::kName},
    unaryRow("linalg.abs", "abs(a)"),
    unaryRow("linalg.ceil", "ceil(a)"),
    unaryRow("linalg.erf", "erf(a)"),
    unaryRow("linalg.exp", "exp(a)"),
    unaryRow("linalg.floor", "floor(a)"),
    unaryRow("linalg.log", "log(a)"),
    unaryRow("linalg.negf", "negf(a)"),
    unaryRow("linalg.reciprocal", "reciprocal(a)"),
    unaryRow("linalg.round", "round(a)"),
    unaryRow("linalg.rsqrt", "rsqrt(a)"),
    unaryRow("linalg.sqrt", "sqrt(a)"),
    unaryRow("linalg.square", "square(a)"),
    unaryRow("linalg.tanh", "tanh(a)"),
    binaryRow("linalg.add", "add(a, b)"),
    binaryRow("linalg.sub", "sub(a, b)"),
    binaryRow("linalg.mul", "mul(a, b)"),
    binaryRow("linalg.div", "div(a, b)"),
    binaryRow("linalg.div_unsigned", "div_unsigned(a, b)"),
    binaryRow("linalg.max", "max_signed(a, b)"),
    binaryRow("linalg.min", "min_signed(a, b)"),
    binaryRow("linalg.powf", "powf(a, b)"),
    {"linalg.select", "Takes each element from the second input or the third, as the first says.",
     "*, *, * -> *", "select(a, b, c)"},

    contraction("linalg.dot", "k: k, k ->"),
    contraction("linalg.matvec", "ik: ik, k -> i"),
    contraction("linalg.vecmat", "jk: k, kj -> j"),
    contraction("linalg.batch_matvec", "bik: bik, bk -> bi"),
    contraction("linalg.batch_vecmat", "bjk: bk, bkj -> bj"),
    contraction("linalg.mmt4d", "ijkIJK: ikIK, jkJK -> ijIJ"),
    contraction("linalg.batch_mmt4d", "bijkIJK: bikIK, bjkJK -> bijIJ"),
    quantizedContraction("linalg.quantized_matmul", "ijk: ik, kj, _, _ -> ij"),
    quantizedContraction("linalg.quantized_batch_matmul", "bijk: bik, bkj, _, _ -> bij"),

    plainConvolution("linalg.conv_1d", "wW: w+W, W -> w"),
    plainConvolution("linalg.conv_2d", "hwHW: h+H w+W, HW -> hw"),
    plainConvolution("linalg.conv_3d", "dhwDHW: d+D h+H w+W, DHW -> dhw"),
    convolution("linalg.conv_1d_nwc_wcf", "nwfWc: n w+W c, Wcf -> nwf"),
    convolution("linalg.conv_1d_ncw_fcw", "nfwcW: n c w+W, fcW -> nfw"),
    convolution("linalg.conv_2d_nhwc_hwcf", "nhwfHWc: n h+H w+W c, HWcf -> nhwf"),
    convolution("linalg.conv_2d_nhwc_fhwc", "nhwfHWc: n h+H w+W c, fHWc -> nhwf"),
    quantizedConvolution("linalg.conv_2d_nhwc_hwcf_q", "nhwfHWc: n h+H w+W c, HWcf, _, _ -> nhwf"),
    quantizedConvolution("linalg.conv_2d_nhwc_fhwc_q", "nhwfHWc: n h+H w+W c, fHWc, _, _ -> nhwf"),
    quantizedConvolution("linalg.conv_2d_nchw_fchw_q", "nfhwcHW: n c h+H w+W, fcHW, _, _ -> nfhw"),
    convolution("linalg.conv_2d_nchw_fchw", "nfhwcHW: n c h+H w+W, fcHW -> nfhw"),
    convolution("linalg.conv_2d_ngchw_fgchw", "ngfhwcHW: n g c h+H w+W, fgcHW -> ngfhw"),
    convolution("linalg.conv_2d_ngchw_gfchw", "ngfhwcHW: n g c h+H w+W, gfcHW -> ngfhw"),
    convolution("linalg.conv_2d_nhwgc_gfhwc", "nhwgfHWc: n h+H w+W g c, gfHWc -> nhwgf"),
    quantizedConvolution("linalg.conv_2d_nhwgc_gfhwc_q",
                         "nhwgfHWc: n h+H w+W g c, gfHWc, _, _ -> nhwgf"),
    quantizedConvolution("linalg.conv_2d_ngchw_gfchw_q",
                         "ngfhwcHW: n g c h+H w+W, gfcHW, _, _ -> ngfhw"),
    convolution("linalg.conv_3d_ndhwc_dhwcf", "ndhwfDHWc: n d+D h+H w+W c, DHWcf -> ndhwf"),
    quantizedConvolution("linalg.conv_3d_ndhwc_dhwcf_q",
                         "ndhwfDHWc: n d+D h+H w+W c, DHWcf, _, _ -> ndhwf"),
    convolution("linalg.conv_3d_ncdhw_fcdhw", "nfdhwcDHW: n c d+D h+H w+W, fcDHW -> nfdhw"),

    convolution("linalg.depthwise_conv_1d_nwc_wc", "nwcW: n w+W c, Wc -> nwc"),
    convolution("linalg.depthwise_conv_1d_ncw_cw", "nwcW: n c w+W, cW -> ncw"),
    convolution("linalg.depthwise_conv_1d_nwc_wcm", "nwcmW: n w+W c, Wcm -> nwcm"),
    convolution("linalg.depthwise_conv_2d_nhwc_hwc", "nhwcHW: n h+H w+W c, HWc -> nhwc"),
    convolution("linalg.depthwise_conv_2d_nchw_chw", "nhwcHW: n c h+H w+W, cHW -> nchw"),
    quantizedConvolution("linalg.depthwise_conv_2d_nhwc_hwc_q",
                         "nhwcHW: n h+H w+W c, HWc, _, _ -> nhwc"),
    convolution("linalg.depthwise_conv_2d_nhwc_hwcm", "nhwcmHW: n h+H w+W c, HWcm -> nhwcm"),
    quantizedConvolution("linalg.depthwise_conv_2d_nhwc_hwcm_q",
                         "nhwcmHW: n h+H w+W c, HWcm, _, _ -> nhwcm"),
    convolution("linalg.depthwise_conv_3d_ndhwc_dhwc", "ndhwDHWc: n d+D h+H w+W c, DHWc -> ndhwc"),
    convolution("linalg.depthwise_conv_3d_ncdhw_cdhw", "ndhwDHWc: n c d+D h+H w+W, cDHW -> ncdhw"),
    convolution("linalg.depthwise_conv_3d_ndhwc_dhwcm",
                "ndhwmDHWc: n d+D h+H w+W c, DHWcm -> ndhwcm"),

    pooling("linalg.pooling_nhwc_sum", "nhwcHW: n h+H w+W c, HW -> nhwc", kPoolSum),
    pooling("linalg.pooling_nchw_sum", "nchwHW: n c h+H w+W, HW -> nchw", kPoolSum),
    pooling("linalg.pooling_nhwc_max", "nhwcHW: n h+H w+W c, HW -> nhwc", kPoolMax),
    pooling("linalg.pooling_nhwc_max_unsigned", "nhwcHW: n h+H w+W c, HW -> nhwc", kPoolMaxU),
    pooling("linalg.pooling_nchw_max", "nchwHW: n c h+H w+W, HW -> nchw", kPoolMax),
    pooling("linalg.pooling_nhwc_min", "nhwcHW: n h+H w+W c, HW -> nhwc", kPoolMin),
    pooling("linalg.pooling_nhwc_min_unsigned", "nhwcHW: n h+H w+W c, HW -> nhwc", kPoolMinU),
    pooling("linalg.pooling_nwc_sum", "nwcW: n w+W c, W -> nwc", kPoolSum),
    pooling("linalg.pooling_ncw_sum", "ncwW: n c w+W, W -> ncw", kPoolSum),
    pooling("linalg.pooling_nwc_max", "nwcW: n w+W c, W -> nwc", kPoolMax),
    pooling("linalg.pooling_nwc_max_unsigned", "nwcW: n w+W c, W -> nwc", kPoolMaxU),
    pooling("linalg.pooling_ncw_max", "ncwW: n c w+W, W -> ncw", kPoolMax),
    pooling("linalg.pooling_nwc_min", "nwcW: n w+W c, W -> nwc", kPoolMin),
    pooling("linalg.pooling_nwc_min_unsigned", "nwcW: n w+W c, W -> nwc", kPoolMinU),
    pooling("linalg.pooling_ndhwc_sum", "ndhwcDHW: n d+D h+H w+W c, DHW -> ndhwc", kPoolSum),
    pooling("linalg.pooling_ndhwc_max", "ndhwcDHW: n d+D h+H w+W c, DHW -> ndhwc", kPoolMax),
    pooling("linalg.pooling_ndhwc_min", "ndhwcDHW: n d+D h+H w+W c, DHW -> ndhwc", kPoolMin),
};

struct FillDef final : NamedLinalgDef {
  FillDef()
      : NamedLinalgDef({.name = FillOp::kName,
                        .summary = "Sets all elements to one value.",
                        .maps = "* -> *",
                        .formula = "a",
                        .handleTag = &FillOp::kName}) {}

  void verifyForm(Operation& op, OpVerifier& check) const override {
    NamedLinalgDef::verifyForm(op, check);
    verifyType(op.operand(0), structuredElementType(op.operand(1)), "value", check);
  }
};

}  // namespace

FillOp FillOp::create(Builder& builder, Value* value, Value* output) {
  Operation* op = createStructured(builder, kName, {value}, {output}, {});
  Builder inside = Builder::atEnd(op->region().front());
  LinalgYieldOp::create(inside, {inside.block()->argument(0)});
  return op->as<FillOp>();
}

void registerNamedLinalgOps(OpRegistry& registry) {
  registry.add<FillDef>();
  registerLinalgOpsWithMaps(registry);
  registerLinalgDimensionOps(registry);
  registerSoftmaxOp(registry);
  for (const NamedLinalgRow& row : kNamedLinalgRows) addNamedLinalgOp(registry, row);
}

}  // namespace minir
