#include "raster.hpp"

#include <cmath>

#include "text.hpp"

namespace tilescape::rasters {

Result<ivec2> checked_size(double columns, double rows) {
  if (columns < 1.0 || rows < 1.0 || columns != std::floor(columns) || rows != std::floor(rows)) {
    return fail("{} x {} is not a size: columns and rows are whole numbers above 0", columns, rows);
  }
  if (columns * rows > static_cast<double>(max_raster_samples)) {
    return fail("{} x {} is past the limit of {} samples; crop the map or scale it down", columns,
                rows, max_raster_samples);
  }
  return ivec2(columns, rows);
}

double mean_step(std::span<const float> samples, std::size_t stride) {
  double sum = 0.0;
  double count = 0.0;
  for (std::size_t i = stride; i < samples.size(); ++i) {
    if (is_void(samples[i]) || is_void(samples[i - stride])) continue;
    sum += std::abs(samples[i] - samples[i - stride]);
    ++count;
  }
  return count > 0.0 ? sum / count : 0.0;
}

tl::unexpected<Error> damaged(std::string_view format, std::string_view detail) {
  return fail("is cut off, damaged or not a {} ({}); fetch or export it again", format,
              printable(detail));
}

}  // namespace tilescape::rasters
