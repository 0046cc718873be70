// Which random programs a test tries. By default a quick, fixed set; for a long run:
//
//   property-tests --programs=10000 --first-seed=500 -tc='*tile*'
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace minir {

std::vector<uint64_t> seeds(int quickCount);
/// From `--save=FOLDER`: where to keep each transformed program, for a second judge; or "".
const std::string& saveFolder();

}  // namespace minir
